//! The address of a page of the workbench.
//!
//! Its reader is private, and its crate brings a web server and a rasteriser. So its three files are
//! compiled here, beside plain versions of the two types that they fill in.

#![cfg_attr(fuzzing, no_main)]

#[path = "../../crates/workbench/src/address.rs"]
mod address;
#[allow(dead_code, reason = "an address needs only the type")]
#[path = "../../crates/workbench/src/pencil.rs"]
mod pencil;
#[path = "../../crates/workbench/src/set_text.rs"]
mod set_text;

use truthlink_fuzz::from_examples;

truthlink_fuzz::target!(seeds, |bytes| check(&String::from_utf8_lossy(bytes)));

fn check(text: &str) {
    let Ok(mut sheet) = address::read(text) else { return };
    // An empty text is written as none.
    for text in [&mut sheet.file.title, &mut sheet.file.author, &mut sheet.file.source] {
        text.take_if(|text| text.is_empty());
    }
    assert_eq!(address::read(&address::write(&sheet)), Ok(sheet));
}

fn seeds() -> Vec<String> {
    from_examples(|example| [address::write(&sheet::Sheet::of_example(example))])
}

mod sheet {
    use truthlink::notation::LogicFile;
    use truthlink::sets::{Candidates, NativeSets, Position};

    pub const MOST_VIRTUAL_SETS: usize = 100;

    #[derive(Debug, PartialEq)]
    pub struct Sheet {
        pub position: Position,
        pub file: LogicFile,
        pub pencil: crate::pencil::Pencil,
    }

    impl Sheet {
        pub fn of(position: Position) -> Self {
            let mut file = LogicFile::default();
            file.links = Some(NativeSets::EMPTY);
            Self { position, file, pencil: Default::default() }
        }

        pub fn of_example(example: &truthlink::Example) -> Self {
            Self { file: example.file().clone(), ..Self::of(*example.position()) }
        }

        pub fn blank() -> Self {
            Self::of(Position::from_pencilmarks(Candidates::full()).expect("every cell has a candidate"))
        }
    }
}

mod mistake {
    use truthlink::notation::ParseError;

    pub type Answer<T> = Result<T, Mistake>;

    #[derive(Debug, PartialEq)]
    pub struct Mistake {
        pub message: String,
    }

    impl Mistake {
        pub fn new(message: impl ToString) -> Self {
            Self { message: message.to_string() }
        }
    }

    pub fn read<T>(field: &str, text: &str, reader: impl FnOnce(&str) -> Result<T, ParseError>) -> Answer<T> {
        truthlink_fuzz::accepted(text, reader(text)).ok_or_else(|| Mistake::new(field))
    }
}
