//! Results files: resuming them, merging them, and never losing a byte of one.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::{Run, command, puzzle, run, run_with};

/// A folder with `list`, in which commands are run.
struct Folder(TempDir);

impl Folder {
    /// Twelve puzzles, and two lines that give errors.
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        let puzzles: String = (0..12).map(|seed| format!("{};seed {seed}\n", puzzle(seed))).collect();
        folder.write("list", format!("# A title\n\n12345\n{puzzles}{}\n", ".".repeat(81)));
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The record of some results, as a release that kept no hash of them would have written it.
    fn unhashed_record(&self, results: &str) -> String {
        let mut record: serde_json::Value =
            serde_json::from_str(&self.read(&format!("{results}.run"))).unwrap();
        record.as_object_mut().unwrap().remove("written");
        record.to_string()
    }

    fn remove(&self, name: &str) {
        fs::remove_file(self.0.path().join(name)).unwrap();
    }

    fn run(&self, line: &str) -> Run {
        self.pipe(line, "")
    }

    fn pipe(&self, line: &str, stdin: impl AsRef<[u8]>) -> Run {
        run_with(command(&Vec::from_iter(line.split_whitespace())).current_dir(&self.0), stdin.as_ref())
    }
}

const FORMATS: [&str; 5] = ["", "--json", "--csv", "--above 1", "--above 1 --shard 1/2"];

#[test]
fn results_that_were_cut_off_anywhere_are_completed() {
    for flags in FORMATS {
        let (folder, resume) = (Folder::new(), format!("rate list -o out --resume {flags}"));
        folder.run(&resume).report(0);
        let (whole, record) = (folder.read("out"), folder.read("out.run"));
        assert_eq!(whole, folder.run(&format!("rate list {flags}")).report(0));
        let first_line = whole.find('\n').unwrap();
        for length in [0, 5, first_line, first_line + 1, whole.len() / 2, whole.len() - 1, whole.len()] {
            folder.write("out", &whole[..length]);
            folder.run(&resume).report(0);
            assert_eq!(
                [folder.read("out"), folder.read("out.run")],
                [&*whole, &*record],
                "{flags}, {length}"
            );
        }
    }
}

#[test]
fn rows_written_after_the_last_record_are_kept() {
    for flags in FORMATS {
        let (folder, resume) = (Folder::new(), format!("rate list -o out --resume {flags}"));
        folder.run(&resume).report(0);
        let whole = folder.read("out");
        let mut record: serde_json::Value = serde_json::from_str(&folder.read("out.run")).unwrap();
        record["done"] = serde_json::json!({ "place": { "line": 0, "number": 0 }, "hash": 0 });
        (record["bytes"], record["finished"]) = (0.into(), false.into());
        folder.write("out.run", record.to_string());
        folder.write("out", &whole[..whole.len() * 2 / 3]);
        folder.run(&resume).report(0);
        assert_eq!(folder.read("out"), whole, "{flags}");
    }
}

#[test]
fn an_edited_file_loses_nothing() {
    type Edit = fn(&str) -> String;
    let edits: [(&str, Edit); 7] = [
        ("a column of notes", |text| text.replace('\n', ",a note\n")),
        ("CRLF", |text| text.replace('\n', "\r\n")),
        ("a byte order mark and a title", |text| format!("\u{feff}My ratings\n{text}")),
        ("a line at the end", |text| format!("{text}checked by hand\n")),
        ("a line with no end", |text| format!("{text}checked by hand")),
        ("a note in place of the last line end", |text| format!("{} !", text.trim_end())),
        ("sorted", |text| text.lines().rev().map(|line| format!("{line}\n")).collect()),
    ];
    for flags in FORMATS {
        let (folder, resume) = (Folder::new(), format!("rate list -o out --resume {flags}"));
        folder.run(&resume).report(0);
        let (whole, record) = (folder.read("out"), folder.read("out.run"));
        for (name, edit) in edits {
            folder.write("out", edit(&whole));
            let message = folder.run(&resume).message(2);
            assert!(message.contains("of `out` is not as truthlink writes it"), "{flags}, {name}: {message}");
            assert_eq!(
                [folder.read("out"), folder.read("out.run")],
                [edit(&whole), record.clone()],
                "{flags}, {name}"
            );
        }
    }
}

/// Each changes a run's first rows in a way that only a hash can show. Some leave the file shorter.
const CONSISTENT_EDITS: [(&str, &str, &str); 6] = [
    ("", "      1  .", "      3  ."),
    ("--csv", ",1,true,1,", ",3,true,3,"),
    ("--json", r#"1,"exact":true,"at_least":1"#, r#"12,"exact":true,"at_least":12"#),
    ("--json", ":\"seed ", ":\""),
    ("--json --above 1", r#""at_least":2"#, r#""at_least":3"#),
    ("--above 1 --shard 1/2", "# error in line 3: no", "# error in line 3: a"),
];

#[test]
fn a_row_that_was_edited_is_refused_by_its_hash() {
    for (flags, from, to) in CONSISTENT_EDITS {
        let (folder, resume) = (Folder::new(), format!("rate list -o out --resume {flags}"));
        folder.run(&resume).report(0);
        let (whole, record) = (folder.read("out"), folder.read("out.run"));
        let edited = whole.replacen(from, to, 1);
        assert_ne!(edited, whole, "{flags}");
        folder.write("out", &edited);
        for command in ["merge out", &resume] {
            assert!(folder.run(command).message(2).contains("a row was edited"), "{flags}: {command}");
        }
        assert_eq!([folder.read("out"), folder.read("out.run")], [&*edited, &*record]);

        // Nor does the edit pass if the file has lost its last row too.
        folder.write("out", &edited[..=edited.trim_end().rfind('\n').unwrap()]);
        assert_eq!(folder.run("merge out").status, Some(1));
        assert!(folder.run(&resume).message(2).contains("a row was edited"), "{flags}");
        assert_eq!(folder.read("out.run"), record);
    }
}

#[test]
fn the_hash_allows_other_line_ends_and_no_further_row() {
    let folder = Folder::new();
    folder.run("rate list --json --above 1 -o out").report(0);
    let whole = folder.read("out");
    folder.write("out", whole.replace('\n', "\r\n"));
    assert_eq!(folder.run("merge out").report(0), whole);
    folder.write("out", format!("{whole}{}\n", whole.lines().last().unwrap().replace(":14,", ":15,")));
    assert!(folder.run("merge out").message(2).contains("a row was edited"));
}

#[test]
fn a_row_that_contradicts_itself_is_refused_with_no_hash() {
    let json = r#""rating":1,"exact":true,"at_least":1"#;
    for (flags, from, to, cause) in [
        ("", "      1  .", "   5..2  .", "below its lower bound"),
        ("", "      1  .", "   1..1  .", "not exact"),
        ("", "      1  .", "      0  .", "no lower bound"),
        ("--csv", ",1,true,1,", ",2,true,5,", "below its lower bound"),
        ("--csv", ",1,true,1,", ",2,true,1,", "it is exact"),
        ("--csv", ",1,true,1,", ",,false,1,", "neither"),
        ("--csv", ",,,,,no", ",3,true,3,,no", "both an error and a rating"),
        ("--csv --hardest-step", ",1,true,1,", ",2,false,1,", "hardest step"),
        ("--json", json, r#""rating":2,"exact":true,"at_least":1"#, "it is exact"),
        ("--json", json, r#""rating":1,"exact":false,"at_least":2"#, "below its lower bound"),
        ("--json --above 1", r#""rating":null"#, r#""rating":7"#, "only sifted"),
    ] {
        let (folder, resume) = (Folder::new(), format!("rate list -o out --resume {flags}"));
        folder.run(&resume).report(0);
        let whole = folder.read("out");
        let line = whole[..whole.find(from).unwrap()].matches('\n').count() + 1;
        folder.write("out", whole.replacen(from, to, 1));
        folder.write("bare", folder.read("out"));
        folder.write("out.run", folder.unhashed_record("out"));
        for command in ["merge out", "merge bare", &resume] {
            let Run { status, stderr, .. } = folder.run(command);
            let is_named = stderr.contains(&format!("line {line} of")) && stderr.contains(cause);
            assert!(status == Some(2) && is_named, "{to}, {command}: {stderr}");
        }
    }
}

#[test]
fn another_run_is_not_resumed_or_overwritten() {
    let folder = Folder::new();
    folder.run("rate list -o out --above 1").report(0);
    let before = folder.read("out");
    assert!(folder.run("rate list -o out --above 1").message(2).contains("already exists"));
    assert!(folder.run("rate list -o out --above 2 --resume").message(2).contains("another --above"));
    let other = folder.read("list").replace("A title", "Another");
    assert!(folder.pipe("rate - -o out --above 1 --resume", &other).message(2).contains("another list"));
    folder.write("list", other);
    assert!(folder.run("rate list -o out --above 1 --resume").message(2).contains("another list"));
    assert_eq!(folder.read("out"), before);
}

#[test]
fn a_file_in_the_records_place_is_kept() {
    let folder = Folder::new();
    let list = folder.read("list");
    folder.write("p.run", &list);
    assert!(folder.run("rate p.run -o p").message(2).contains("`p.run` is an input"));
    assert!(folder.run("rate list -o p").message(2).contains("`p.run` is not the record of a run"));
    assert!(folder.run("rate list -o list --resume").message(2).contains("`list` is an input"));
    assert_eq!([folder.read("p.run"), folder.read("list")], [&*list; 2]);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2);
}

/// The files in `stored` were written by earlier releases, and must never change.
fn with_stored_files() -> Folder {
    let (folder, stored) = (Folder::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/stored"));
    for entry in fs::read_dir(&stored).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.0.path().join(entry.file_name())).unwrap();
    }
    folder
}

#[test]
fn the_first_releases_results_resume_and_merge() {
    let folder = with_stored_files();
    let list = fs::read(folder.0.path().join("list.txt")).unwrap();
    for (name, lines, flags) in [
        ("csv", 10, "list.txt --csv --shard 1/2"),
        ("json", 9, "- --json --shard 1/2"),
        ("sifted", 4, "list.txt --above 1 --shard 1/2"),
        ("table", 10, "list.txt"),
    ] {
        let (file, shards) = (format!("{name}-1"), if name == "table" { "" } else { &format!("{name}-2") });
        let (whole, merge) = (folder.read(&file), format!("merge {file} {shards}"));
        let merged = folder.run(&merge).report(0);
        assert_eq!(merged.lines().count(), lines, "{name}");
        let less_a_row = &whole[..=whole.trim_end().rfind('\n').unwrap()];
        for text in [&whole, less_a_row] {
            folder.write(&file, text);
            folder.pipe(&format!("rate {flags} -o {file} --resume"), &list).report(0);
            assert_eq!((folder.read(&file), folder.run(&merge).report(0)), (whole.clone(), merged.clone()));
        }
    }
    let sifted = folder.read("list-1");
    folder.write("list-1", &sifted[..sifted.len() - 9]);
    folder.run("rate list.txt --above 1 -o list-1 --resume").report(0);
    assert_eq!(folder.read("list-1"), sifted);
}

#[test]
fn the_first_releases_results_keep_their_numbering() {
    let folder = with_stored_files();
    for (file, flags) in [("headed-1", "headed.txt --shard 1/2"), ("headed-2", "- --shard 2/2")] {
        let whole = folder.read(file);
        let places =
            |rows: &str| Vec::from_iter(rows.lines().map(|row| row.split(',').take(2).collect::<String>()));
        // The last rows are of a link and of a solution before its puzzle, which that release read differently.
        for length in [whole.len(), whole.len() - 5, whole.len() / 3, 0] {
            let (folder, kept) = (with_stored_files(), whole[..length].rfind('\n').unwrap_or(0));
            folder.write(file, &whole[..length]);
            folder
                .pipe(&format!("rate {flags} --csv -o {file} --resume"), folder.read("headed.txt"))
                .report(0);
            assert!(folder.read(file).starts_with(&whole[..kept]));
            assert_eq!(places(&folder.read(file)), places(&whole));
            assert_eq!(folder.run("merge headed-1 headed-2").report(0).lines().count(), 16);
        }
    }
    assert_eq!(folder.run("merge headed-1 headed-2").report(0).lines().count(), 16);
}

#[test]
fn numberings_are_mixed_only_where_they_agree() {
    let folder = with_stored_files();
    folder.run("rate list.txt --csv --shard 2/2 -o same").report(0);
    assert!(folder.read("same.run").contains(r#""numbering":"regrouped""#));
    assert_eq!(folder.run("merge csv-1 same").report(0).lines().count(), 10);
    folder.run("rate headed.txt --csv --shard 2/2 -o file").report(0);
    folder.pipe("rate - --csv --shard 1/2 -o pipe", folder.read("headed.txt")).report(0);
    for files in ["headed-1 file", "file headed-1", "headed-2 pipe"] {
        assert!(folder.run(&format!("merge {files}")).message(2).contains("another numbering"), "{files}");
    }
    assert_eq!(folder.run("merge file pipe").report(0).lines().count(), 6);
}

/// `pairs.txt` has two puzzles on one line and a solution below its puzzle, which these runs did not heed.
#[test]
fn the_second_releases_results_resume_and_merge() {
    for (file, flags, others, lines) in [
        ("pairs-whole", "pairs.txt", "", 7),
        ("pairs-1", "pairs.txt --csv --hardest-step --shard 1/2", "pairs-2", 7),
        ("pairs-2", "- --csv --hardest-step --shard 2/2", "pairs-1", 7),
        ("pairs-sifted-1", "pairs.txt --above 1 --shard 1/2", "pairs-sifted-2", 4),
    ] {
        let (folder, merge) = (with_stored_files(), format!("merge {file} {others}"));
        let (whole, record) = (folder.read(file), folder.read(&format!("{file}.run")));
        let merged = folder.run(&merge).report(0);
        assert_eq!(merged.lines().count(), lines, "{file}");
        // A row that is written again may name another hardest step of the same size.
        let without_steps = |rows: &str| match flags.contains("--hardest-step") {
            true => rows.lines().map(|row| row.rsplit_once(',').unwrap().0).collect(),
            false => rows.to_owned(),
        };
        let in_a_name = whole.find("AIC").map_or(0, |at| at + 2);
        for length in [0, whole.len() / 2, in_a_name, whole.len() - 5, whole.len()] {
            folder.write(file, &whole[..length]);
            folder.write(&format!("{file}.run"), &record);
            folder.pipe(&format!("rate {flags} -o {file} --resume"), folder.read("pairs.txt")).report(0);
            assert!(folder.read(file).starts_with(&whole[..whole[..length].rfind('\n').unwrap_or(0)]));
            assert_eq!(without_steps(&folder.read(file)), without_steps(&whole));
            assert_eq!(without_steps(&folder.run(&merge).report(0)), without_steps(&merged));
        }
    }
}

#[test]
fn a_run_that_the_second_release_left_unfinished_goes_on() {
    let folder = with_stored_files();
    let (begun, merge) = (folder.read("pairs-killed"), folder.run("merge pairs-killed"));
    assert!(merge.status == Some(1) && merge.stderr.contains("is not finished"), "{}", merge.stderr);
    folder.run("rate pairs.txt -o pairs-killed --resume").report(0);
    let whole = folder.run("merge pairs-killed").report(0);
    assert!(whole == folder.read("pairs-whole") && whole.starts_with(&begun) && whole != begun);
}

#[test]
fn the_second_releases_shards_are_mixed_with_new_ones_only_where_they_agree() {
    let folder = with_stored_files();
    folder.run("rate pairs.txt --csv --hardest-step --shard 2/2 -o new").report(0);
    for files in ["pairs-1 new", "new pairs-1"] {
        assert!(folder.run(&format!("merge {files}")).message(2).contains("another numbering"), "{files}");
    }
    folder.run("rate headed.txt --json --shard 2/2 -o same").report(0);
    let whole = folder.run("rate headed.txt --json").report(0);
    assert_eq!(folder.run("merge headed-json-1 same").report(0), whole);
}

#[test]
fn shards_that_share_a_line_resume_and_merge() {
    let folder = with_stored_files();
    for (flags, name) in [("--csv", "csv"), ("--above 0", "list")] {
        for shard in 1..=2 {
            let file = format!("new-{name}-{shard}");
            let resume = format!("rate pairs.txt {flags} --shard {shard}/2 -o {file} --resume");
            folder.run(&resume).report(0);
            let whole = folder.read(&file);
            folder.write(&file, &whole[..whole.len() / 2]);
            folder.run(&resume).report(0);
        }
        let whole = folder.run(&format!("rate pairs.txt {flags}")).report(0);
        assert_eq!(folder.run(&format!("merge new-{name}-?")).report(0), whole);
    }
}

#[test]
fn lists_of_grids_and_of_games_resume_and_merge() {
    let grid = |seed| format!("Grid {seed}\n{}", run(&["convert", &puzzle(seed), "--to", "grid"]).stdout);
    let game = |seed| format!("<game note='{}' data='{}'/>", "x".repeat(20_000), puzzle(seed));
    let games: String = (0..5).map(game).collect();
    let xml = format!("<?xml version='1.0'?><opensudoku><!-- {} -->{games}</opensudoku>", game(9));
    for list in [(0..5).map(grid).collect(), xml.replace("' ", "'\r\n"), xml] {
        let folder = Folder::new();
        folder.write("list", &list);
        assert_eq!(folder.run("rate list --json").report(0).matches("rating").count(), 5);
        for flags in ["--json", "--above 1"] {
            for (shard, source) in [(1, "list"), (2, "-")] {
                let file = format!("{shard}{}", &flags[..4]);
                let resume = format!("rate {source} {flags} --shard {shard}/2 -o {file} --resume");
                folder.pipe(&resume, &list).report(0);
                let whole = folder.read(&file);
                for length in [whole.len() / 2, whole.len()] {
                    folder.write(&file, &whole[..length]);
                    folder.pipe(&resume, &list).report(0);
                    assert_eq!(folder.read(&file), whole);
                }
            }
            let merged = folder.run(&format!("merge 1{0} 2{0}", &flags[..4])).report(0);
            assert_eq!(merged, folder.run(&format!("rate list {flags}")).report(0));
        }
    }
}

#[test]
fn shards_merge_into_a_single_run_and_gaps_are_named() {
    for flags in &FORMATS[..4] {
        let folder = Folder::new();
        for shard in 1..=3 {
            folder.run(&format!("rate list {flags} --shard {shard}/3 -o {shard}.out")).report(0);
        }
        assert_eq!(
            folder.run("merge 3.out 1.out 2.out").report(0),
            folder.run(&format!("rate list {flags}")).report(0)
        );
        assert!(folder.run("merge 1.out 1.out 2.out 3.out").stderr.contains("doubled"));
        for has_record in [true, false] {
            let short = folder.run("merge 1.out 2.out");
            assert!(
                short.status == Some(1) && short.stderr.contains("shard 3/3 is missing"),
                "{}",
                short.stderr
            );
            assert_eq!(short.stderr.contains("the row for puzzle 12 is missing"), !flags.contains("--above"));
            if has_record {
                folder.remove("2.out.run");
            }
        }
        let unrecorded = folder.run("merge 1.out 2.out 3.out");
        assert_eq!(unrecorded.status, Some(0));
        assert_eq!(unrecorded.stderr.contains("`2.out` has no record"), flags.contains("--above"));
    }
}

#[test]
fn shards_of_two_piped_lists_are_refused() {
    let folder = Folder::new();
    folder.pipe("rate - --shard 1/2 -o 1.out", format!("{}\n{}\n", puzzle(0), puzzle(1))).report(0);
    folder.pipe("rate - --shard 2/2 -o 2.out", format!("{}\n{}\n", puzzle(2), puzzle(3))).report(0);
    assert!(folder.run("merge 1.out 2.out").message(2).contains("another list"));
}

#[test]
fn the_longest_row_is_merged_and_resumed() {
    let folder = Folder::new();
    folder.write("list", format!("{};{}\n", puzzle(0), "\u{1}\"".repeat(32_000)));
    folder.run("rate list --json -o out").report(0);
    folder.run("rate list --json -o out --resume").report(0);
    assert!(folder.read("out").len() > 250_000);
    assert_eq!(folder.run("merge out").report(0), folder.read("out"));
}

#[test]
fn merge_expands_wildcards_where_the_shell_does_not() {
    let folder = Folder::new();
    for shard in 1..=2 {
        folder.run(&format!("rate list --shard {shard}/2 -o [a]-{shard}.out")).report(0);
    }
    let whole = folder.run("rate list").report(0);
    for pattern in ["[a]-*.out", "[a]-?.out", "[a]*"] {
        assert_eq!(folder.run(&format!("merge {pattern}")).report(0), whole);
    }
    assert!(folder.run("merge b-*.out").message(2).contains("`b-*.out`"));
}

#[test]
fn the_standard_streams_have_their_unix_names_on_any_system() {
    let folder = Folder::new();
    assert_eq!(
        folder.pipe("rate /dev/stdin", folder.read("list")).report(0),
        folder.run("rate list").report(0)
    );
    let page = folder.pipe("search /dev/stdin --max-truths 1 --html /dev/stdout", puzzle(0)).report(0);
    assert!(page.contains("</html>"));
}

#[cfg(unix)]
fn shell(folder: &Folder, script: &str) -> Run {
    use std::process::{Command, Stdio};

    let mut shell = Command::new("bash");
    shell.args(["-ec", script]).current_dir(&folder.0).env("TRUTHLINK", crate::binary());
    shell.env("SCRIPT", concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts/rate.sbatch"));
    run_with(shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), b"")
}

#[cfg(unix)]
#[test]
fn more_shards_than_can_be_open_are_merged() {
    let folder = Folder::new();
    // Each is longer than a buffer, so that it is opened several times.
    let row = |number: usize| format!("{number:7}  {number:7}       1  {}\n", "x".repeat(5000));
    let header = " number     line  rating  puzzle\n".to_owned();
    for shard in 1..=60 {
        folder.write(
            &format!("{shard}.out"),
            header.clone() + &String::from_iter((shard..=240).step_by(60).map(row)),
        );
    }
    let merged = shell(&folder, r#"ulimit -n 20; "$TRUTHLINK" merge *.out"#).report(0);
    assert!(merged == header + &String::from_iter((1..=240).map(row)));
}

#[cfg(unix)]
#[test]
fn a_slurm_task_keeps_its_shard_when_it_is_submitted_alone() {
    let folder = Folder::new();
    let task = |id: u32, count: u32, last: u32| {
        let array =
            format!("SLURM_ARRAY_TASK_ID={id} SLURM_ARRAY_TASK_COUNT={count} SLURM_ARRAY_TASK_MAX={last}");
        shell(&folder, &format!(r#"{array} bash "$SCRIPT" list shards --json"#))
    };
    assert!(task(2, 1, 2).message(2).contains("must run from 1"));
    for (id, count, last) in [(1, 4, 4), (3, 4, 4), (4, 4, 4), (2, 1, 2)] {
        task(id, count, last).report(0);
    }
    let merged = shell(&folder, r#""$TRUTHLINK" merge shards/shard-*.out"#).report(0);
    assert_eq!(merged, folder.run("rate list --json").report(0));
}

#[cfg(unix)]
#[test]
fn a_slurm_task_uses_the_cpus_that_it_has_or_is_told() {
    let folder = Folder::new();
    for (variables, flags, threads) in [
        ("SLURM_CPUS_ON_NODE=16 SLURM_CPUS_PER_TASK=4", "", &["4"][..]),
        ("SLURM_CPUS_ON_NODE=16", "", &["16"]),
        ("SLURM_CPUS_ON_NODE=16", "--threads 3", &["3"]),
        ("", "", &[]),
    ] {
        let array = "SLURM_ARRAY_TASK_ID=1 SLURM_ARRAY_TASK_MAX=1";
        let line = shell(
            &folder,
            &format!(r#"TRUTHLINK=echo {array} {variables} bash "$SCRIPT" list shards {flags}"#),
        )
        .report(0);
        let given = line.split("--threads").skip(1).map(|rest| rest.split_whitespace().next().unwrap());
        assert_eq!(given.collect::<Vec<_>>(), threads, "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_page_is_added_to_a_stream_and_follows_a_link() {
    let folder = Folder::new();
    folder.write("logic.ron", crate::exocet());
    let script = r#"
        page() { "$TRUTHLINK" verify logic.ron --html "$@"; }
        echo kept | tee log >other
        page /dev/stdout >>log
        page /dev/fd/3 3>>other >/dev/null
        mkdir pages
        ln -s pages/real.html link.html
        # The shell's number becomes the program's, so this is a draft that an earlier run of it left.
        touch .truthlink-$$.tmp pages/.truthlink-$$.tmp
        exec "$TRUTHLINK" verify logic.ron --html link.html"#;
    let report = shell(&folder, script).report(0);
    let page = folder.read("pages/real.html");
    assert!(page.contains("</html>") && folder.0.path().join("link.html").is_symlink());
    assert!(folder.read("log") == format!("kept\n{report}{page}"));
    assert!(folder.read("other") == format!("kept\n{page}"));
}

#[test]
fn a_run_is_resumed_and_merged_only_under_its_own_rules() {
    let (folder, flags) = (Folder::new(), "--csv --hardest-step --virtual uniqueness");
    for shard in 1..=2 {
        folder.run(&format!("rate list {flags} --shard {shard}/2 -o {shard}.out")).report(0);
    }
    assert_eq!(
        folder.run("merge 1.out 2.out").report(0),
        folder.run(&format!("rate list {flags}")).report(0)
    );
    let resume = |flags: &str| folder.run(&format!("rate list {flags} --shard 1/2 -o 1.out --resume"));
    resume(flags).report(0);
    assert!(resume("--csv --hardest-step").message(2).contains("--virtual"));
    assert!(resume("--csv --virtual uniqueness").message(2).contains("--hardest-step"));
}

#[test]
fn grades_are_resumed_and_merged_in_each_format() {
    for format in ["", "--json", "--csv"] {
        let (folder, flags) = (Folder::new(), format!("--grade {format}"));
        for shard in 1..=2 {
            let (file, resume) = (
                format!("{shard}.out"),
                format!("rate list {flags} --shard {shard}/2 -o {shard}.out --resume"),
            );
            folder.run(&resume).report(0);
            let whole = folder.read(&file);
            folder.write(&file, &whole[..whole.len() / 2]);
            folder.run(&resume).report(0);
        }
        let whole = folder.run(&format!("rate list {flags}")).report(0);
        assert!(whole.contains("easy") && whole == folder.run("merge 1.out 2.out").report(0));
        for other in [format, &format!("{format} --techniques basics")] {
            assert!(
                folder
                    .run(&format!("rate list {other} --shard 1/2 -o 1.out --resume"))
                    .message(2)
                    .contains("--techniques")
            );
        }
    }
}
