//! Mazes as people write them.

use mazegrade_core::read::{self, Hints, MazeFile};
use mazegrade_core::{Assignment, Pos, draw};

fn packed(file: &MazeFile) -> String {
    draw::packed(&file.grid, Assignment::Rat).join("/")
}

#[test]
fn every_form_of_a_digit_grid_gives_the_same_maze() {
    for text in [
        "101\n110",
        "\r\n  1 0 1\r\n  1 1 0\r\n\r\n",
        "101\r110\r",
        "1\t0\t1\n\n1\t1\t0",
        "1;0;1;\n1;1;0;\n;;;",
        "\"1\",\"0\",\"1\"\n\"1\",\"1\",\"0\"",
        "Week 3\n2 3\n1, 0, 1\n1, 1, 0",
        "3x2\n101\n110",
        "2\n3\n101\n110",
        "int maze1[2][3] = { {1, 0, 1}, // top\n /* low */ {1, 1, 0} };",
        "{1, 0, 1},\n{1, 1, 0}",
        "int maze[2][3] = {\n1, 0, 1,\n1, 1, 0\n};",
        "int[][] maze = new int[][] {\n new int[] {1,0,\n1},\n {1,1,0},\n};",
        "# the maze\nmaze = np.array([[1, 0, 1],  # top\n [1, 1, 0]]\n)",
        "[(1, 0, 1), (1, 1, 0)]",
        "[[1 0 1]\n [1 1 0]]",
        "['101', '110']",
        "char[][] m = {{'0','#','0'},{'0','0','#'}};",
        "char[][] m = {\".#.\".toCharArray(), \"..#\".toCharArray()};",
        "[[' ', '#', ' '], [' ', ' ', '#']]",
        ".█.\n..█",
        "type octile\nheight 2\nwidth 3\nmap\nS@G\n..T\n",
    ] {
        let file = read::file(
            text,
            Hints {
                notation: Some(Assignment::Rat.into()),
                ..Hints::default()
            },
        );
        assert_eq!(file.as_ref().map(packed), Ok("101/110".into()), "{text}");
    }
}

#[test]
fn spaces_are_cells_margins_or_separators() {
    for (text, expected) in [
        ("#####\n#a  b\n#####", "00000/01111/00000"),
        (
            "    #####  \n    #a  b \n    #####\n   ",
            "00000/01111/00000",
        ),
        ("# # # # #\n# a     b\n# # # # #", "00000/01111/00000"),
        ("  #g\ns   \n    ", "1101/1111/1111"),
        (" #g \n s  ", "1011/1111"),
        ("# # # 0 0 # # # #", "000/110/000"),
        ("S...#...G", "111101111"),
    ] {
        assert_eq!(
            read::file(text, Hints::default()).as_ref().map(packed),
            Ok(expected.into()),
            "{text}"
        );
    }
}

#[test]
fn a_first_line_that_could_be_a_row_is_a_row() {
    let hints = Hints {
        walls: Some("0"),
        ..Hints::default()
    };
    assert_eq!(packed(&read::file("1 1\n1 0", hints).unwrap()), "11/10");
    assert_eq!(packed(&read::file("1\n1", hints).unwrap()), "1/1");
    let ten = format!("10 10\n{}", "1111111111\n".repeat(10));
    assert_eq!(read::file(&ten, hints).unwrap().grid.rows(), 10);
}

#[test]
fn markers_are_found_in_either_case() {
    let file = read::file("s.#\n#.F", Hints::default()).unwrap();
    assert_eq!(
        (file.start, file.goal),
        (Some(('s', Pos::new(0, 0))), Some(('F', Pos::new(1, 2))))
    );
}

#[test]
fn what_is_unclear_is_refused_with_its_line_and_cause() {
    for (text, expected) in [
        ("", "line 1 holds no maze"),
        ("\n101\n110", "line 2 begins a grid of digits"),
        ("##\n#.#\n###", "line 1 has 2 cells, not 3"),
        ("#?#\n#.#", "line 1 has the stray symbol `?` at (0,1)"),
        ("##ab##\n#.#..#\n#.#.?#", "line 3 has the stray symbol"),
        ("##xy##\n#.#..#", "line 1 has the stray symbol `x`"),
        ("#,NaN,#\n#,.,#", "line 1 has `NaN` where one cell belongs"),
        ("#..\n#0.", "line 2 has the stray symbol `0`"),
        ("S.S\n..G", "line 1 marks a second start"),
        (" _ _\n|_ _|", "line 1 is part of a line drawing"),
        ("+--+\n|S |\n+- +", "line 3 has part of a wall"),
        (
            "+--+\n|S |G\n+--+",
            "line 2 has `G` outside the line drawing",
        ),
        (
            "4 3\n1 1\n2 1\n####\n#..#\n####",
            "lines 1 to 3 are not understood",
        ),
        (
            "#2.\n#..",
            "stray symbol `2` at (0,1); here `#` is a wall and `.` is open. Name it",
        ),
        ("4 3\n#.#\n#.#", "it says 4 x 3, but the grid is 2 x 3"),
        (
            "900000 900000\n#.#",
            "line 1 is refused: a maze of 900000 x 900000",
        ),
        ("#.\n#.\n\n#.\n#.", "line 3 is empty but lies between rows"),
        ("#,,.\n#,.,.", "line 1 has an empty cell"),
        ("#. #\n#..#", "line 1 has `#.` where one cell belongs"),
        (
            "S # G",
            "line 1 has spaces that could be open cells or separators",
        ),
        (
            "#####\n#S G\n#####",
            "line 2 has 4 cells, not 5; a space is a cell",
        ),
        (
            "a = [['#','.'],['#','.']]\nb = [['#','.']]",
            "line 2 begins a second array",
        ),
        (
            "{{'#','.'},\n{'#','.'}",
            "line 2 ends the text with a bracket still open",
        ),
        (
            "char m[2][2] = {'#','.','#','.'};",
            "says 2 x 2, but the grid is 1 x 4",
        ),
        (
            "type octile\nheight 3\nwidth 2\nmap\n..\n..",
            "line 2 says the map is 3 x 2, but it is 2 x 2",
        ),
    ] {
        let message = read::file(text, Hints::default()).unwrap_err().to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
}

#[test]
fn a_bare_grid_has_no_title_marker_or_other_notation() {
    for text in [
        "Maze\n1011",
        "S1\n11",
        "#0\n00",
        "2 2\n1 1\n1 1",
        "1 1\n{1, 1}",
    ] {
        assert!(read::grid(text, Assignment::Rat).is_err(), "{text}");
    }
}

#[test]
fn rows_longer_than_a_word_keep_every_cell() {
    for cols in [63, 64, 65, 128, 200] {
        let grid =
            mazegrade_core::Grid::from_fn(3, cols, |pos| (pos.row + pos.col * pos.col) % 7 < 3)
                .unwrap();
        assert_eq!(
            read::grid(&draw::plain(&grid, Assignment::Rat), Assignment::Rat).unwrap(),
            grid
        );
    }
}

#[test]
fn named_symbols_digit_markers_and_line_drawings_give_the_same_maze() {
    let walls = |walls| Hints {
        walls: Some(walls),
        ..Hints::default()
    };
    let named = |symbols: &str, hints| {
        let [open, start, goal] = [0, 1, 2].map(|at| symbols.chars().nth(at));
        Hints {
            open,
            start,
            goal,
            ..hints
        }
    };
    let plain = Hints::default();
    for (text, hints) in [
        ("00000\n0S  0\n000 0\n0G  0\n00000", walls("0")),
        (
            "5 5\n1 1 1 1 1\n1 2 0 0 1\n1 1 1 0 1\n1 3 0 0 1\n1 1 1 1 1",
            walls("1"),
        ),
        (
            "11111\n19001\n11101\n12001\n11111",
            named("092", walls("1")),
        ),
        (
            "Lab\nXXXXX\nXo--X\nXXX-X\nX*--X\nXXXXX",
            named("-o*", walls("X")),
        ),
        (
            "+---+\n|a,,|\n+--,|\n|],,|\n+---+",
            named(",a]", walls("+-|")),
        ),
        (
            "BBBBB\nBGAAB\nBBBAB\nBSAAB\nBBBBB",
            named("AGS", walls("B")),
        ),
        ("+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+", plain),
        (
            "Week 2\r\n  +---+---+\r\n  | S     |\r\n  |       |\r\n  +---+   +\r\n  |       |\r\n  | G     |\r\n  +---+---+\r\n",
            plain,
        ),
        ("┌───┐\n│S  │\n├─╴ │\n│G  │\n└───┘", plain),
    ] {
        let file = read::file(text, hints).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(packed(&file), "00000/01110/00010/01110/00000", "{text}");
        let ends = [file.start, file.goal].map(|end| end.map(|(_, pos)| pos));
        assert_eq!(ends, [Some(Pos::new(1, 1)), Some(Pos::new(3, 1))], "{text}");
    }
}
