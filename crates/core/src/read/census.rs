//! Which symbols a text uses.

use multiversion::multiversion;

use super::ReadError;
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

    pub(super) fn refuse_line_drawing(
        &self,
        lines: &[Line<'_>],
        wall: Option<char>,
    ) -> Result<(), ReadError> {
        let is_box_part =
            |symbol: char| ('\u{2500}'..='\u{257f}').contains(&symbol) && Some(symbol) != wall;
        let is_dash = |symbol: char| matches!(symbol, '-' | '_') && Some(symbol) != wall;
        let has_strokes = (self.has('|') || self.has('+')) && (self.has('-') || self.has('_'));
        if !has_strokes && !self.others.iter().any(|&symbol| is_box_part(symbol)) {
            return Ok(());
        }
        let drawn = lines.iter().find(|line| {
            line.text
                .contains(|symbol| is_box_part(symbol) || is_dash(symbol))
        });
        drawn.map_or(Ok(()), |line| {
            Err(line.error(
                "is part of a line drawing, with walls between cells; draw each wall as a `#` cell",
            ))
        })
    }
}
