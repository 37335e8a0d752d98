//! One way through the game.

use crate::bot::Bot;

/// For a playtest that ends after so many seconds.
pub fn expectations(seconds: f32) -> String {
    let expect = |what: &str| format!("\n[[expect]]\ntime = {seconds}\n{what}\n");
    expect("value = \"level\"\nis = \"coast.rgs\"")
        + &expect("# The view is the ending's.\nvalue = \"camera.position.2\"\nmin = 583.9\nmax = 584.1")
}

pub fn whole_game(bot: &mut Bot) {
    depot(bot);
    coast(bot);
}

fn depot(bot: &mut Bot) {
    bot.walk(&[[0.0, 12.6]]).press_use().walk(&[[0.0, 17.0], [8.0, 32.0], [10.8, 32.0]]).press_use();
    bot.walk(&[[14.0, 32.0], [22.0, 32.0], [14.0, 32.0], [8.0, 32.0]]);
    // Up the tower's ladder, and off its far side.
    bot.walk(&[[-20.0, 34.0], [-20.0, 37.5], [-20.0, 43.0], [-20.0, 50.0]]);
    bot.walk(&[[-22.5, 62.0], [-23.2, 71.4]]).press_use();
    bot.walk(&[[-20.0, 71.5], [-10.0, 71.0], [0.0, 68.0], [12.0, 68.0], [15.0, 68.0], [23.0, 68.0], [12.0, 68.0]]);
    bot.walk(&[[2.0, 75.0]]).press_use().drive(&[[0.0, 118.0]], 12.0).wait(3.0);
}

fn coast(bot: &mut Bot) {
    bot.walk(&[[-0.6, 7.0]]).press_use();
    let bends = [[0.0, 32.0], [10.0, 66.0], [0.0, 100.0], [-13.0, 135.0], [0.0, 170.0], [10.0, 204.0], [0.0, 240.0]];
    bot.drive(&bends, 14.0).drive(&[[0.0, 256.0]], 8.0).press_use();
    bot.walk(&[[3.5, 262.0], [16.0, 265.0], [18.0, 280.0], [18.6, 286.0]]).press_use();
    bot.walk(&[[18.0, 280.0], [16.0, 265.0], [3.5, 262.0]])
        .board()
        .drive(&[[0.0, 285.0], [0.0, 340.0], [0.0, 420.0]], 15.0);
    bot.press_use().walk(&[[3.5, 434.0], [0.5, 439.0], [0.8, 450.0]]).press_use();
    bot.drive(&[[3.0, 470.0], [16.0, 540.0], [27.0, 590.0]], 12.0).press_use().walk(&[[29.0, 604.0]]).wait(4.0);
}
