//! Which symbols a text uses.

use multiversion::multiversion;

use super::Hints;
use super::lines::{Line, is_separator};

pub(super) struct Census {
    ascii: [bool; 128],
    /// The first few symbols outside ASCII. More than these cannot all be cells.
    others: Vec<char>,
}

/// Whether a chunk has only the four symbols, which takes a few vector instructions to see.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn has_only(chunk: &[u8], symbols: [u8; 4]) -> bool {
    let [a, b, c, d] = symbols;
    chunk.iter().fold(true, |all, &x| {
        all & ((x == a) | (x == b) | (x == c) | (x == d))
    })
}

impl Census {
    pub(super) fn of(lines: &[Line<'_>]) -> Self {
        let mut seen = [false; 256];
        let mut others = Vec::new();
        // Nearly every chunk repeats the symbols of the one before.
        let mut common = [b'\n'; 4];
        for line in lines {
            for chunk in line.text.as_bytes().chunks(1024) {
                if has_only(chunk, common) {
                    continue;
                }
                for &byte in chunk {
                    seen[usize::from(byte)] = true;
                    if !common.contains(&byte) {
                        common = [byte, common[0], common[1], common[2]];
                    }
                }
            }
            for symbol in if !seen[128..].contains(&true) {
                ""
            } else {
                &line.text
            }
            .chars()
            {
                if !symbol.is_ascii() && others.len() < 16 && !others.contains(&symbol) {
                    others.push(symbol);
                }
            }
        }
        Self {
            ascii: std::array::from_fn(|byte| seen[byte]),
            others,
        }
    }

    pub(super) fn has(&self, symbol: char) -> bool {
        self.ascii
            .get(symbol as usize)
            .copied()
            .unwrap_or_else(|| self.others.contains(&symbol))
    }

    pub(super) fn has_separator(&self) -> bool {
        (0..128)
            .map(char::from)
            .chain(self.others.iter().copied())
            .any(|symbol| is_separator(symbol) && self.has(symbol))
    }

    /// Whether it has strokes that the user has not named as cells.
    pub(super) fn is_line_drawing(&self, hints: Hints<'_>) -> bool {
        let has_any = |symbols: &str| symbols.chars().any(|it| self.has(it) && !hints.names(it));
        let is_box_part =
            |&symbol: &char| ('\u{2500}'..='\u{257f}').contains(&symbol) && !hints.names(symbol);
        has_any("|+") && has_any("-_") || self.others.iter().any(is_box_part)
    }
}
