//! Numbers as spreadsheets write them in any language.

const SEPARATORS: [char; 2] = ['.', ','];

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Digits with a decimal point or comma, and no sign. `1,000` is refused, since it has two
/// readings.
pub(crate) fn decimal(cell: &str) -> Option<f64> {
    let (whole, fraction) = cell.split_once(SEPARATORS).unwrap_or((cell, ""));
    let may_be_thousands = cell.contains(',') && fraction.len() == 3;
    if !is_digits(whole) || !is_digits(fraction) || may_be_thousands {
        return None;
    }
    format!("{whole}.{fraction}").parse().ok()
}

/// A number that may have its thousands set apart. `1,500` and `1.500` are refused, since each has
/// two readings.
pub(crate) fn grouped(cell: &str) -> Option<f64> {
    let cell: String = cell
        .chars()
        .filter(|&symbol| !symbol.is_whitespace() && !"'’".contains(symbol))
        .collect();
    let Some((whole, fraction)) = cell.rsplit_once(SEPARATORS) else {
        return decimal(&cell);
    };
    let thousands = if has_decimal_comma(&cell) { '.' } else { ',' };
    let groups: Vec<&str> = whole.split(thousands).collect();
    let is_ambiguous = groups.len() == 1 && fraction.len() == 3 && (1..=3).contains(&whole.len());
    if is_ambiguous || groups[1..].iter().any(|group| group.len() != 3) {
        return None;
    }
    decimal(&format!("{}.{fraction}", groups.concat()))
}

pub(crate) fn has_decimal_comma(cell: &str) -> bool {
    cell.rfind(',') > cell.rfind('.')
}

#[test]
fn a_number_is_read_only_if_it_has_one_reading() {
    let table = [
        ("100", Some(100.0), Some(100.0)),
        ("7,5", Some(7.5), Some(7.5)),
        (".5", Some(0.5), Some(0.5)),
        ("91.667", Some(91.667), None),
        ("1,500", None, None),
        ("1,500.00", None, Some(1500.0)),
        ("1.500,00", None, Some(1500.0)),
        ("1\u{202f}500,00", None, Some(1500.0)),
        ("1,50.00", None, None),
        ("1,500,000", None, None),
        ("+5", None, None),
        ("1e2", None, None),
        ("", None, None),
    ];
    for (cell, as_decimal, as_grouped) in table {
        assert_eq!(
            (decimal(cell), grouped(cell)),
            (as_decimal, as_grouped),
            "{cell}"
        );
    }
}
