//! Prints the kit's speed beside its peers': `cargo figures`, or `cargo figures shots` for one group.

mod bodies;
#[path = "../../tests/kit/heap.rs"]
mod heap;
mod measure;
mod peer;
mod playground;
mod scenes;
mod shots;

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let groups: [(&str, fn()); 5] = [
        ("shots", shots::compare),
        ("characters", bodies::compare_characters),
        ("cars", bodies::compare_cars),
        ("pawns", bodies::compare_rest_and_scale),
        ("playground", playground::report),
    ];
    println!("| Work | Ours | Beside | Theirs | Ratio | Target | Met |\n| --- | --- | --- | --- | --- | --- | --- |");
    for (name, run) in groups {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            run();
        }
    }
}
