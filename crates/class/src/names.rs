//! Who a file or folder belongs to, from the names that the handout and course platforms give.

/// A student as one name gives them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Owner {
    pub(super) id: String,
    pub(super) name: String,
}

impl Owner {
    pub(super) fn new(id: &str, name: &str) -> Self {
        Self { id: id.trim().to_owned(), name: name.trim().to_owned() }
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn stem(file: &str) -> &str {
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

/// `name (2)` as `name` and 2: what a browser or mail program calls a second download.
pub(super) fn without_copy_number(stem: &str) -> (&str, u32) {
    let split = stem.strip_suffix([')', '）']).and_then(|stem| stem.rsplit_once(['(', '（']));
    split
        .and_then(|(name, number)| Some((name.trim_end(), number.parse().ok().filter(|&number| number < 100)?)))
        .unwrap_or((stem, 0))
}

/// `EE205_<id>_<name>`, anywhere in a subject or a name that has no extension.
pub(super) fn handout(text: &str) -> Option<Owner> {
    const GAPS: [char; 5] = ['_', '-', ' ', '+', '＿'];
    const BRACKETS: [char; 10] = ['(', ')', '（', '）', '[', ']', '【', '】', '<', '>'];
    let text = without_copy_number(text).0;
    let rest =
        text[text.to_ascii_uppercase().find("EE205")? + 5..].trim_start_matches(GAPS).trim_start_matches(BRACKETS);
    let (id, name) = rest.split_at(rest.find(|symbol: char| !symbol.is_ascii_alphanumeric()).unwrap_or(rest.len()));
    // `EE205_lab2` names an assignment, not a student.
    let digits = id.bytes().filter(u8::is_ascii_digit).count();
    let is_id = digits > 0 && (is_number(id) && !name.is_empty() || digits >= 3);
    is_id.then(|| Owner::new(id, name.replace(BRACKETS, " ").trim_matches(GAPS)))
}

/// A folder or archive with a long number in its name, such as `20230017_Li Na`.
pub(super) fn numbered(text: &str) -> Option<Owner> {
    let mut numbers =
        text.split(|symbol: char| !symbol.is_ascii_alphanumeric()).filter(|word| is_number(word) && word.len() >= 6);
    let id = numbers.next().filter(|_| numbers.next().is_none())?;
    Some(Owner::new(id, text.replacen(id, "", 1).trim_matches(['_', '-', ' ', '(', ')'])))
}

/// Moodle's `<Full Name>_<participant id>_assignsubmission_file`, and the file's name if it follows.
pub(super) fn moodle(text: &str) -> Option<(Owner, &str)> {
    let (who, rest) = text.split_once("_assignsubmission_")?;
    let (name, id) = who.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    Some((Owner::new(id, name), rest.split_once('_').map_or("", |(_, file)| file)))
}

/// Blackboard's `<Assignment>_<user>_attempt_<time>_<file>`: the owner, the time and the file, empty for the receipt.
pub(super) fn blackboard<'a>(text: &'a str, assignment: &str) -> Option<(Owner, &'a str, &'a str)> {
    let (who, rest) = text.split_once("_attempt_")?;
    let (time, file) =
        rest.split_at_checked("YYYY-MM-DD-HH-MM-SS".len()).filter(|(time, _)| time.split('-').all(is_number))?;
    let user = who
        .strip_prefix(assignment)
        .filter(|user| !assignment.is_empty() && !user.is_empty())
        .or(who.rsplit('_').next())?;
    Some((Owner::new(user, ""), time, file.strip_prefix('_').unwrap_or_default()))
}

/// The `<Assignment>_` that Blackboard's names share. Both it and a user's name may hold underscores.
pub(super) fn blackboard_prefix<'a>(names: impl Iterator<Item = &'a str>) -> &'a str {
    let mut heads = names.filter_map(|name| Some(name.split_once("_attempt_")?.0));
    let first = heads.next().unwrap_or_default();
    let shared = heads.fold(first.len(), |shared, head| {
        first.bytes().zip(head.bytes()).take(shared).take_while(|(a, b)| a == b).count()
    });
    &first[..first.as_bytes()[..shared].iter().rposition(|&byte| byte == b'_').map_or(0, |gap| gap + 1)]
}

pub(super) struct CanvasFile {
    pub(super) owner: Owner,
    pub(super) is_late: bool,
    pub(super) attachment: u64,
    pub(super) file: String,
}

/// Canvas's `<name>[_LATE]_<user id>_<attachment id>_<file>`.
pub(super) fn canvas(text: &str) -> Option<CanvasFile> {
    let words: Vec<&str> = text.split('_').collect();
    let at = words.iter().position(|word| is_number(word)).filter(|&at| at > 0 && at + 2 < words.len())?;
    let is_late = at > 1 && words[at - 1].eq_ignore_ascii_case("late");
    let file = words[at + 2..].join("_");
    Some(CanvasFile {
        owner: Owner::new(words[at], &words[..at - usize::from(is_late)].join("_")),
        is_late,
        attachment: words[at + 1].parse().ok()?,
        file: format!("{}{}", without_collision_mark(stem(&file)), &file[stem(&file).len()..]),
    })
}

/// Canvas adds `-1` to `-7`, and then a UUID, when a student uses a file name again.
fn without_collision_mark(stem: &str) -> &str {
    let is_uuid = |text: &str| text.split('-').map(str::len).eq([0, 8, 4, 4, 4, 12]);
    let uuid = stem.split_at_checked(stem.len().saturating_sub(37)).filter(|(_, mark)| is_uuid(mark));
    let digit = stem.rsplit_once('-').filter(|(_, mark)| mark.len() == 1 && ("1"..="7").contains(mark));
    uuid.or(digit).map_or(stem, |(name, _)| name)
}

#[test]
fn names_give_their_owners() {
    let owner = |id, name| Some(Owner::new(id, name));
    assert_eq!(handout("Re: ee205_20230017_（李娜） (2)"), owner("20230017", "李娜"));
    assert_eq!(handout("EE205_20230017(李娜)"), owner("20230017", "李娜"));
    assert_eq!(handout("EE205_lab2"), None);
    assert_eq!(
        moodle("Li Na_731_assignsubmission_file_My_Maze.java"),
        Some((Owner::new("731", "Li Na"), "My_Maze.java"))
    );
    let late = canvas("lina_LATE_88_901_EE205_17_x-9d2c1f3a-1b2c-4d5e-8f90-0123456789ab.h").unwrap();
    assert_eq!((late.owner, late.is_late, late.file.as_str()), (Owner::new("88", "lina"), true, "EE205_17_x.h"));
    let names = ["Lab_2_li_na_attempt_2027-03-01-10-00-00_Maze.java", "Lab_2_wu_attempt_2027-03-01-11-00-00.txt"];
    let prefix = blackboard_prefix(names.into_iter());
    assert_eq!(blackboard(names[0], prefix), Some((Owner::new("li_na", ""), "2027-03-01-10-00-00", "Maze.java")));
}
