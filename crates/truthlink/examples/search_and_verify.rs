//! Searches Fata Morgana, and then verifies its exocet.

use truthlink::notation::{Colour, read_logic, read_position, write_eliminations};

const PUZZLE: &str = "........3..1..56...9..4..7......9.5.7...5...8.5.4.2....8..2..9...35..1..6........";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let position = read_position(PUZZLE)?;
    for found in &truthlink::search(&position, &Default::default(), &())?.findings().logics {
        let logic = &found.verified;
        println!("{} truths prove {}", logic.logic().size(), write_eliminations(logic.eliminated()));
    }

    let exocet = read_logic(r#"Logic(truths: "5N46 136C258", expect: "r4c2<>24")"#, Some(&position))?;
    let report = truthlink::verify(&position, &exocet, &Default::default(), &|| false);
    assert!(report.holds());
    print!("{}", report.text(Colour::Off));
    Ok(())
}
