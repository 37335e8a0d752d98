use crate::{
    control::PlayerController,
    engine::*,
    files::FileError,
    net::{Ether, Link, Wiring},
    playtest::Rig,
    plugin::Pawnkit,
    script::{Plan, Venue},
};

/// Seconds within which a client has joined, or never will.
const JOINING: f32 = 60.0;
/// Seconds that clients play once they have their pawns, for their clocks to settle.
const SETTLING: f32 = 0.5;

/// Runs a server and its clients for tests, each a [`Rig`], over a simulated link under the real protocol.
/// It opens no socket, and gives the same result each time. Clients are numbered from 1.
///
/// ```
/// use pawnkit::{input::Key, Block, Link, NetRig, Pawnkit};
///
/// let mut net = NetRig::new(Pawnkit::new(), Link::FAIR);
/// net.server().add(Block::floor(100.0));
/// let hero = net.server().spawn("third_person", [0.0; 3]);
/// net.join(2).client(1).hold(Key::W);
/// net.run(2.0).client(1).release(Key::W);
///
/// let there = net.run(1.0).server().position(hero);
/// let seen = net.twin(2, hero);
/// assert!(there.z > 10.0);
/// assert!((net.client(2).position(seen) - there).norm() < 0.01);
/// ```
pub struct NetRig {
    pub(super) server: Rig,
    pub(super) clients: Vec<Rig>,
    pub(super) ether: Ether,
    /// What each client is made like.
    pub(super) pattern: Pawnkit,
    rate: f32,
}

impl NetRig {
    /// With no client yet, at 60 ticks a second. The server has no player, unless the kit is made to `host`.
    #[track_caller]
    pub fn new(kit: Pawnkit, link: Link) -> Self {
        Self::with(kit, link, 60.0)
    }

    /// The same at so many ticks a second.
    #[track_caller]
    pub fn with(kit: Pawnkit, link: Link, rate: f32) -> Self {
        Self::open(kit, link, rate, Rig::try_with).unwrap_or_else(|error| panic!("{error}"))
    }

    pub(super) fn open(
        kit: Pawnkit,
        link: Link,
        rate: f32,
        open: fn(Pawnkit, f32) -> Result<Rig, FileError>,
    ) -> Result<Self, FileError> {
        let mut pattern = Pawnkit::default();
        pattern.options = kit.options.clone();
        let mut kit = if kit.network.plan == Plan::Alone { kit.serve("") } else { kit };
        let password = kit.network.plan.venue().map_or("", |venue| &venue.password);
        pattern.network.plan = Plan::Join(Venue::default().with_password(password));
        let ether = Ether::new(link);
        kit.network.wiring = Wiring::Simulated(ether.clone(), 0);
        Ok(Self { server: open(kit, rate)?, clients: Vec::new(), ether, pattern, rate })
    }

    /// What is added to its scene comes to the clients.
    pub fn server(&mut self) -> &mut Rig {
        &mut self.server
    }

    /// Give it input, and see what its player sees.
    #[track_caller]
    pub fn client(&mut self, number: usize) -> &mut Rig {
        let place = self.place_of(number);
        &mut self.clients[place]
    }

    /// Adds so many clients, and plays until each has a pawn. They get those in their order.
    #[track_caller]
    pub fn join(&mut self, count: usize) -> &mut Self {
        let kits: Vec<Pawnkit> = (0..count).map(|_| self.like_pattern()).collect();
        self.seat(kits).unwrap_or_else(|cause| panic!("{cause}"));
        self
    }

    /// Adds a client of another kit, and returns its number at once. It joins if the kit is made to, at any address.
    #[track_caller]
    pub fn add_client(&mut self, mut kit: Pawnkit) -> usize {
        kit.network.wiring = Wiring::Simulated(self.ether.clone(), self.clients.len() as u32 + 1);
        self.clients.push(Rig::with(kit, self.rate));
        self.clients.len()
    }

    /// Cuts a client's link without a word.
    #[track_caller]
    pub fn cut(&mut self, number: usize) -> &mut Self {
        self.ether.cut_off(self.place_of(number) as u32 + 1);
        self
    }

    /// Has a client begin to join afresh, over a sound link.
    #[track_caller]
    pub fn rejoin(&mut self, number: usize) -> &mut Self {
        let venue = self.pattern.network.plan.venue().cloned().unwrap_or_default();
        self.client(number).with_tick(|tick| tick.join_game(venue));
        self
    }

    /// Damages these shares of the messages that a client sends and receives, inside the encryption, as a cheat could.
    #[track_caller]
    pub fn tamper(&mut self, number: usize, [sent, received]: [f32; 2], seed: u64) -> &mut Self {
        self.client(number).kit_mut().network.tamper([sent, received], seed);
        self
    }

    /// Puts a packet on the link from a client to the server, and another back.
    #[track_caller]
    pub fn inject(&mut self, number: usize, packet: &[u8]) -> &mut Self {
        let [server, client] = [0, self.place_of(number) as u32 + 1].map(|machine| self.ether.address_of(machine));
        self.ether.carry(client, server, packet);
        self.ether.carry(server, client, packet);
        self
    }

    /// The packets that are on their way between a client and the server, as one who listens in would have them.
    #[track_caller]
    pub fn overhear(&self, number: usize) -> Vec<Vec<u8>> {
        self.ether.packets_of(self.place_of(number) as u32 + 1)
    }

    /// Plays one tick on every machine.
    pub fn tick(&mut self) -> &mut Self {
        self.tick_around(|server| _ = server.tick())
    }

    /// The same, but `around` must play the server's, so a benchmark can time that.
    pub fn tick_around(&mut self, around: impl FnOnce(&mut Rig)) -> &mut Self {
        self.ether.pass(1.0 / self.rate);
        around(&mut self.server);
        self.clients.iter_mut().for_each(|client| _ = client.tick());
        self
    }

    /// Plays for so many seconds, to the nearest tick.
    pub fn run(&mut self, seconds: f32) -> &mut Self {
        self.watch(seconds, |_| {})
    }

    /// The same, and calls `after_tick` after each tick.
    pub fn watch(&mut self, seconds: f32, mut after_tick: impl FnMut(&mut Self)) -> &mut Self {
        (0..(seconds * self.rate).round() as u64).for_each(|_| after_tick(self.tick()));
        self
    }

    /// Plays until `is_done`, and returns the seconds that took. `None` if it takes over `limit` seconds.
    pub fn run_until(&mut self, limit: f32, mut is_done: impl FnMut(&mut Self) -> bool) -> Option<f32> {
        (1..=(limit * self.rate).round() as u64).find(|_| is_done(self.tick())).map(|ticks| ticks as f32 / self.rate)
    }

    /// What a client has for a node of the server's. Unset if it has nothing.
    #[track_caller]
    pub fn twin(&self, number: usize, node: Handle<Node>) -> Handle<Node> {
        let client = &self.clients[self.place_of(number)];
        let twin = client.kit().network.twin_of(&self.server.kit().network, node);
        twin.filter(|&twin| client.graph().is_valid_handle(twin)).unwrap_or_default()
    }

    /// A client's controller on the server. Unset while it has none.
    #[track_caller]
    pub fn controller_of(&self, number: usize) -> Handle<Node> {
        self.server.kit().network.controller_at(self.ether.address_of(self.place_of(number) as u32 + 1))
    }

    /// Its pawn there.
    #[track_caller]
    pub fn possessed_by(&self, number: usize) -> Handle<Node> {
        let controller = self.server.graph().try_get_script_of::<PlayerController>(self.controller_of(number));
        controller.map(PlayerController::pawn).unwrap_or_default()
    }

    /// How far the server's word has moved a client's own pawn in the last tick, in m.
    #[track_caller]
    pub fn correction(&self, number: usize) -> f32 {
        self.clients[self.place_of(number)].kit().network.correction()
    }

    /// The bytes that a client has received and sent so far, without the headers of UDP.
    #[track_caller]
    pub fn bytes(&self, number: usize) -> [u64; 2] {
        self.ether.bytes_of(self.place_of(number) as u32 + 1)
    }

    pub(super) fn like_pattern(&self) -> Pawnkit {
        let mut kit = Pawnkit::default().with_plan(self.pattern.network.plan.clone());
        kit.options = self.pattern.options.clone();
        kit.options.players = 1;
        kit
    }

    /// The error is a cause and its cure.
    pub(super) fn seat(&mut self, kits: Vec<Pawnkit>) -> Result<(), String> {
        let numbers = self.clients.len() + 1..=self.clients.len() + kits.len();
        self.tick().server.kit_mut().network.wait_for(kits.len());
        kits.into_iter().for_each(|kit| _ = self.add_client(kit));
        let is_seated = |net: &Self, number: usize| {
            let twin = net.twin(number, net.possessed_by(number));
            twin.is_some() && twin == net.clients[number - 1].possessed()
        };
        let has_failed = |client: &&Rig| client.kit().network.plan == Plan::Alone;
        let newcomers = numbers.start() - 1..;
        self.run_until(JOINING, |net| {
            net.clients[newcomers.clone()].iter().any(|it| has_failed(&it))
                || numbers.clone().all(|it| is_seated(net, it))
        });
        let is_done = numbers.clone().all(|number| is_seated(self, number));
        self.run(SETTLING);
        let told = self.clients[newcomers].iter().find(has_failed).and_then(|client| client.notices().last());
        let cause = || told.map_or(format!("it has taken over {JOINING} s. Lower the loss."), String::clone);
        is_done.then_some(()).ok_or_else(|| format!("a client cannot join: {}", cause()))
    }

    #[track_caller]
    fn place_of(&self, number: usize) -> usize {
        assert!((1..=self.clients.len()).contains(&number), "there is no client {number}. Add it with `join`.");
        number - 1
    }
}
