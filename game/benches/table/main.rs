//! Prints the kit's speed beside its peers': `cargo figures`, or `cargo figures shots` for one group.

mod bodies;
mod crowds;
#[path = "../../tests/kit/heap.rs"]
mod heap;
mod levels;
mod measure;
mod network;
mod peer;
mod playground;
mod scenes;
mod shots;
mod ways;

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let groups: [(&str, fn()); 11] = [
        ("shots", shots::compare),
        ("characters", bodies::compare_characters),
        ("cars", bodies::compare_cars),
        ("resting", crowds::at_rest),
        ("walking", crowds::walking),
        ("pawns", crowds::by_number),
        ("opening", levels::opening),
        ("statics", levels::among_statics),
        ("ways", ways::report),
        ("network", network::report),
        ("playground", playground::report),
    ];
    println!("| Work | Ours | Beside | Theirs | Ratio | Target | Met |\n| --- | --- | --- | --- | --- | --- | --- |");
    for (name, run) in groups {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            run();
        }
    }
}
