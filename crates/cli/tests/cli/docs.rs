//! Runs each command that the README and `docs/` show, a page at a time in a folder of its own.
//!
//! | In a page | Is |
//! |---|---|
//! | A line of an `sh` block, or inline code that starts with `truthlink` | Run. |
//! | `$ COMMAND` in a block | Run, and must print the lines below it. `...` stands for any lines. |
//! | `<!-- $ COMMAND -->` | Run, and must print the next block somewhere in its output. |
//!
//! The status must be 0, or N if the command ends in `# exits with N`. A page's last `ron` block is in
//! `above.ron`, and its assignments, such as `FATA=...`, hold to its end.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use crate::{FATA_MORGANA, exocet, puzzle, run};

/// Stand-ins for the programs that run truthlink. `cargo xtask cluster` tries a real Slurm.
const STAND_INS: &str = r#"
exec 2>&1
set -e -o pipefail
sbatch() {
    for task in 1 2; do SLURM_ARRAY_TASK_ID=$task SLURM_ARRAY_TASK_MAX=2 bash "${@:2}"; done
}
parallel() {
    local words="$*"
    words=${words#--workdir . }
    local template=${words% ::: *}
    for value in ${words#* ::: }; do ${template//'{}'/$value}; done
}
"#;

/// How the README runs truthlink in a clone.
const CARGO_RUN: &str = "cargo run --release -- ";

/// Lines of `sh` blocks that build or test the project, which is the work of `.ci/run` and `cargo xtask`.
const NOT_RUN: [&str; 8] =
    ["cargo test", "cargo install", "cargo xtask", "cargo doc", "cargo add", "cargo +", "pip ", "npm "];

/// What a word in capitals stands for in a command's synopsis.
const PLACEHOLDERS: [(&str, &str); 8] = [
    ("POSITION", "grid.txt"),
    ("CANDIDATE", "6r9c1"),
    ("FILE", "exocet.ron"),
    ("FILE...", "ratings.out"),
    ("LIST", "list.txt"),
    ("NAME", "x-wing"),
    ("FORM", "grid"),
    ("SHELL", "bash"),
];

#[derive(Debug, PartialEq)]
enum Step<'a> {
    Assign(&'a str),
    Ron(String),
    Run { command: String, shown: Option<Vec<&'a str>> },
}

fn steps(page: &str) -> Vec<Step<'_>> {
    let (mut lines, mut steps, mut hidden) = (page.lines(), Vec::new(), None);
    while let Some(line) = lines.next() {
        if let Some(language) = line.trim_start().strip_prefix("```") {
            let block: Vec<&str> = lines.by_ref().take_while(|line| line.trim() != "```").collect();
            match hidden.take() {
                Some(command) => {
                    steps.push(Step::Run { command, shown: Some([&["..."], &*block, &["..."]].concat()) });
                }
                None if language == "ron" => steps.push(Step::Ron(block.join("\n"))),
                None => steps.extend(block_steps(language, &block)),
            }
        } else if let Some(comment) = line.strip_prefix("<!-- $ ") {
            hidden = Some(comment.trim_end_matches("-->").trim().to_owned());
        } else {
            let spans = line.split('`').skip(1).step_by(2).filter(|span| is_command(span));
            steps.extend(spans.map(|span| Step::Run { command: filled_in(span), shown: None }));
        }
    }
    steps
}

fn block_steps<'a>(language: &str, block: &[&'a str]) -> Vec<Step<'a>> {
    let mut steps = Vec::new();
    for &line in block {
        if let Some(command) = line.strip_prefix("$ ") {
            steps.push(Step::Run { command: command.to_owned(), shown: Some(Vec::new()) });
        } else if let Some(Step::Run { shown: Some(shown), .. }) = steps.last_mut() {
            shown.push(line);
        } else if language == "sh" && line.split_once('=').is_some_and(|(name, _)| is_capitals(name)) {
            steps.push(Step::Assign(line));
        } else if is_command(line) || language == "sh" && !NOT_RUN.iter().any(|start| line.starts_with(start))
        {
            steps.push(Step::Run { command: line.to_owned(), shown: None });
        }
    }
    steps
}

fn is_command(text: &str) -> bool {
    // The exception is a line of a Cargo.toml.
    text.starts_with("truthlink ") && !text.starts_with("truthlink =") || text.starts_with(CARGO_RUN)
}

fn is_capitals(word: &str) -> bool {
    word.chars().all(|letter| letter.is_ascii_uppercase())
}

fn filled_in(synopsis: &str) -> String {
    let words: Vec<&str> = (synopsis.split(' '))
        .map(|word| PLACEHOLDERS.iter().find(|(name, _)| *name == word).map_or(word, |(_, value)| value))
        .collect();
    // Prose may name a command without the arguments that it needs.
    let is_name =
        matches!(words[..], [_, name] if !["examples", "serve"].contains(&name) && !name.starts_with('-'));
    words.join(" ") + if is_name { " --help" } else { "" }
}

fn is_shown(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| is_shown(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && is_shown(rest, &printed[1..]),
    }
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The files that the pages name.
fn files() -> Vec<(&'static str, String)> {
    let list: String = (1..5).map(|seed| puzzle(seed) + "\n").collect();
    let block = run(&["examples", "fata-morgana", "--notation", "xsudo"]).report(0);
    vec![
        ("grid.txt", truthlink::example("nishio-contradiction").unwrap().position().to_string()),
        (
            "post.txt",
            format!("{FATA_MORGANA}\n\n{}", block.split_once("+--").map_or(&*block, |(sets, _)| sets)),
        ),
        ("exocet.ron", exocet().to_owned()),
        ("ratings.out", run(&["rate", &list]).report(0)),
        ("list.txt", list),
    ]
}

fn shell(folder: &Path, script: &str) -> Command {
    let binaries = crate::binary().with_file_name("");
    let mut shell = Command::new("bash");
    shell.args(["-c", script]).current_dir(folder).stdin(Stdio::null()).stdout(Stdio::piped());
    shell.env("PATH", format!("{}:{}", binaries.display(), env::var("PATH").unwrap()));
    // A command that installs a file must not reach the real home.
    shell.env("HOME", folder).env_remove("CLICOLOR_FORCE");
    shell
}

/// What is wrong with a command, if anything.
fn fault(folder: &Path, prelude: &str, command: &str, shown: Option<&[&str]>) -> Option<String> {
    let command = &command.replace(CARGO_RUN, "truthlink ");
    if command.starts_with("truthlink serve") {
        // It never ends, so it is ended once it has said where it is.
        let flags =
            ["--no-open", "--port 0"].map(|flag| if command.contains(&flag[..6]) { "" } else { flag });
        let script = format!("exec {} {} 2>&1", command.split('#').next().unwrap(), flags.join(" "));
        let mut server = shell(folder, &script).spawn().unwrap();
        let said = BufReader::new(server.stdout.take().unwrap()).lines().next().map(Result::unwrap);
        server.kill().and_then(|()| server.wait()).unwrap();
        return (!said.is_some_and(|line| line.contains("http://")))
            .then(|| "it gives no address".to_owned());
    }
    let output = shell(folder, &format!("{prelude}{command}")).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    let status = command.split_once("# exits with ").map_or(0, |(_, status)| status.parse().unwrap());
    if output.status.code() != Some(status) {
        return Some(format!("it ends with {}, after:\n{printed}", output.status));
    }
    let lines: Vec<&str> = printed.lines().collect();
    shown.filter(|shown| !is_shown(shown, &lines)).map(|_| format!("it prints something else:\n{printed}"))
}

/// For each command of a page, what is wrong with it, if anything.
fn check_page(page: &str, files: &[(&str, String)]) -> Vec<Option<String>> {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    files.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    for name in ["fixtures", "scripts"] {
        std::os::unix::fs::symlink(root().join(name), folder.join(name)).unwrap();
    }
    let (mut prelude, mut faults) = (STAND_INS.to_owned(), Vec::new());
    for step in steps(page) {
        match step {
            Step::Assign(line) => prelude += &format!("{line}\n"),
            Step::Ron(text) => fs::write(folder.join("above.ron"), text).unwrap(),
            Step::Run { command, shown } => faults.push(
                fault(folder, &prelude, &command, shown.as_deref())
                    .map(|fault| format!("`{command}`: {fault}")),
            ),
        }
    }
    faults
}

fn pages() -> Vec<PathBuf> {
    let folders =
        ["guide", "reference", "internals"].map(|name| fs::read_dir(root().join("docs").join(name)).unwrap());
    folders.into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn each_page_is_in_the_index_and_each_link_leads_somewhere() {
    let (index, mut indexed) = (root().join("docs/README.md"), Vec::new());
    for page in pages().into_iter().chain([root().join("README.md"), index.clone()]) {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            let is_anchor = |line: &str| {
                let heading = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
                line.starts_with('#')
                    && heading.replace(|sign: char| !sign.is_alphanumeric() && sign != '-', "") == anchor
            };
            let has_anchor =
                || anchor.is_empty() || fs::read_to_string(&target).unwrap().lines().any(is_anchor);
            assert!(target.exists() && has_anchor(), "{}: {link}", page.display());
            indexed.extend((page == index).then_some(target));
        }
    }
    assert_eq!(
        Vec::from_iter(pages().into_iter().filter(|page| !indexed.contains(page))),
        [] as [PathBuf; 0]
    );
}

#[test]
fn every_command_does_what_its_page_shows() {
    let pages = pages().into_iter().chain([root().join("README.md")]);
    let files = &files();
    let check = |path: PathBuf| {
        let faults = check_page(&fs::read_to_string(&path).unwrap(), files).into_iter();
        let name = path.file_name().unwrap().display();
        Vec::from_iter(faults.map(|fault| fault.map(|fault| format!("{name}, {fault}"))))
    };
    let checked: Vec<Option<String>> = thread::scope(|scope| {
        let checks: Vec<_> = pages.map(|path| scope.spawn(move || check(path))).collect();
        checks.into_iter().flat_map(|check| check.join().unwrap()).collect()
    });
    assert!(checked.len() > 40, "only {} commands were found", checked.len());
    let faults: Vec<String> = checked.into_iter().flatten().collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_stale_page_is_caught() {
    for page in [
        "Run `truthlink examples --gone`, or `truthlink gone`.",
        "```sh\ntruthlink verify gone.ron | cat\nparallel truthlink examples {} ::: gone bug\n```",
        "```text\n$ truthlink examples --check bug\n...\nAll is well.\n$ truthlink examples\n```",
        "<!-- $ truthlink examples bug -->\n```text\nAll is well.\n```\n`truthlink serve --gone`",
    ] {
        assert!(matches!(check_page(page, &[])[..], [Some(_), Some(_)]), "{page}");
    }
}
