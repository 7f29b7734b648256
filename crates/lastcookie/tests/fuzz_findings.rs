//! What the targets in `fuzz/` found.

use lastcookie::catalog::Scope;

/// Every file has this text.
fn scope(text: &'static str) -> Scope {
    Scope::new().with_loader(move |_, _| Ok(text.to_owned()))
}

#[test]
fn a_path_cannot_bring_a_control_character_into_a_name() {
    for name in [
        "graph(a\0b)",
        "geodetic(\"\u{1b}[2J\", build, avoid)",
        "\"a\rb.game\"",
    ] {
        let error = scope("1 2").game(name).unwrap_err();
        assert!(error.cause().contains("control character"), "{error}");
    }
}
