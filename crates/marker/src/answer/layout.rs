//! The ways in which a printed line is cut into cells.

/// A word is stood for by a character of this private-use plane.
pub(super) const FIRST_WORD_SYMBOL: u32 = 0xf_0000;
const WORD_SYMBOLS: u32 = 0xfffd;
/// How far apart evenly spaced cells may be, the commonest first.
const STEPS: [usize; 4] = [2, 1, 3, 4];
const MAX_INDENT: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Every character that is no separator.
    Characters,
    /// Every word between separators.
    Words,
    /// Like `Characters`, but each line ends in a row label.
    BeforeLabel,
    /// Like `Characters`, but inside a frame drawn with any one sign.
    Framed,
    /// Evenly spaced characters, so that a space or any other sign can be a cell or a separator.
    Columns { first: usize, step: usize },
}

fn is_separator(symbol: char) -> bool {
    let is_box_drawing = ('\u{2500}'..='\u{257f}').contains(&symbol);
    symbol.is_whitespace() || is_box_drawing || ",;:|[]{}()'\"".contains(symbol)
}

impl Layout {
    /// The commonest first.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let columns = STEPS
            .into_iter()
            .flat_map(|step| (0..=MAX_INDENT).map(move |first| Self::Columns { first, step }));
        [Self::Characters, Self::Words]
            .into_iter()
            .chain(columns)
            .chain([Self::BeforeLabel, Self::Framed])
    }

    /// The line's row label, if it has one in front, and then its cells. `cols` is how many cells
    /// are wanted.
    pub(super) fn cut(self, line: &str, cols: usize) -> Vec<char> {
        match self {
            Self::Characters => characters(line),
            Self::Words => line
                .split(is_separator)
                .filter(|word| !word.is_empty())
                .map(word_symbol)
                .collect(),
            Self::BeforeLabel => match line
                .trim_end_matches(is_separator)
                .rsplit_once(is_separator)
            {
                Some((cells, label)) if label.parse::<usize>().is_ok() => characters(cells),
                _ => characters(line),
            },
            Self::Framed => match &characters(line)[..] {
                [left, cells @ .., right] if left == right && !left.is_alphanumeric() => {
                    cells.to_vec()
                }
                _ => Vec::new(),
            },
            Self::Columns { first, step } => columns(line, first, step, cols).unwrap_or_default(),
        }
    }
}

fn characters(line: &str) -> Vec<char> {
    line.chars()
        .filter(|&symbol| !is_separator(symbol))
        .collect()
}

fn columns(line: &str, first: usize, step: usize, cols: usize) -> Option<Vec<char>> {
    let line: Vec<char> = line.chars().collect();
    let (label, rest) = line.split_at_checked(first)?;
    let (cells, after) = rest.split_at_checked((cols - 1) * step + 1)?;
    // Between cells come separators, one sign throughout, or the cell again, to draw it wider.
    let is_filler = |symbol: char, at: usize| {
        let is_cell_again = symbol == cells[at - at % step];
        let is_as_in_first_gap = !symbol.is_alphanumeric() && cells.get(at % step) == Some(&symbol);
        is_separator(symbol) || is_cell_again || is_as_in_first_gap
    };
    let is_even = cells
        .iter()
        .enumerate()
        .all(|(at, &symbol)| is_filler(symbol, at));
    let has_no_more = after.iter().enumerate().all(|(past, &symbol)| {
        let is_in_last_gap = past + 1 < step;
        is_separator(symbol) || is_in_last_gap && is_filler(symbol, cells.len() + past)
    });
    let label = label.iter().filter(|&&symbol| !is_separator(symbol));
    (is_even && has_no_more).then(|| label.chain(cells.iter().step_by(step)).copied().collect())
}

/// A word as one character: itself, or a private-use character that stands for it.
fn word_symbol(word: &str) -> char {
    let mut symbols = word.chars();
    if let (Some(only), None) = (symbols.next(), symbols.next()) {
        return only;
    }
    let hash = word.bytes().fold(0_u32, |hash, byte| {
        hash.wrapping_mul(131).wrapping_add(byte.into())
    });
    char::from_u32(FIRST_WORD_SYMBOL + hash % WORD_SYMBOLS).expect("inside a private-use plane")
}
