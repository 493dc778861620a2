export default {
  imports: `
//- src/lib.rs
mod front;
//  ^ imports src/front/mod.rs
mod decoy;
#[path = "odd/place.rs"]
mod tools;
pub use front::till::Till as Register;
//- src/decoy.rs
pub fn wipe() {}
//- src/odd/place.rs
pub fn wipe() {}
//- src/front/mod.rs
pub mod till;
fn greet() {}
//- src/front/till.rs
use crate::{tools::{self, *}, Register};
pub struct Till;
impl Till { pub fn open() {} }
fn run() {
    Register::open();
//            ^ src/front/till.rs#Till.open
    super::greet();
//         ^ src/front/mod.rs#greet
    tools::wipe();
//         ^ src/odd/place.rs#wipe
    wipe();
//  ^ src/odd/place.rs#wipe
}
mod tests {
    use super::*;
    fn check() { run(); }
//               ^ src/front/till.rs#run
}
`,

  layout: `
//- money/Cargo.toml
[package]
name = "shop-money"
[dependencies]
fast = { version = "1", optional = true }
//- money/src/lib.rs
pub mod math {
    #[cfg(feature = "fast")]
    pub fn round() {}
    #[cfg(not(feature = "fast"))]
    pub fn round() {}
}
//- decoy/Cargo.toml
[package]
name = "decoy"
//- decoy/src/lib.rs
pub mod math { pub fn round() {} }
//- app/Cargo.toml
[package]
name = "app"
[dependencies]
cash = { package = "shop-money", path = "../money" }
//- app/src/main.rs
use shop_money::{math::{round as nearest}};
fn main() {
    nearest();
//  ^ money/src/lib.rs#math.round~2
    cash::math::round();
//              ^ money/src/lib.rs#math.round~2
}
`,

  definitions: `
//- src/lib.rs
macro_rules! cfg_off { ($($item:item)*) => { $( #[cfg(windows)] $item )* } }
cfg_off! { pub fn count() {} }
cfg_on! {
    mod inner;
    pub fn count() -> u8 { 0 }
}
const STOCK: u8 = count();
//                ^ src/lib.rs#count~2
fn port() {}
struct Settings { #[serde(default = "port")] at: u16 }
//                                   ^ src/lib.rs#port
fn run() {
    fn on_click() {}
    on_click();
//  ^ src/lib.rs#run.on_click
    println!("{} {x}", count(), x = inner::size());
//                     ^ src/lib.rs#count~2
//                                         ^ src/inner.rs#size
    println!("{STOCK}");
//             ^ src/lib.rs#STOCK
    cfg_off!();
//  ^ src/lib.rs#cfg_off
}
//- src/inner.rs
pub fn size() {}
`,

  receivers: `
//- src/lib.rs
use std::sync::{Arc, Mutex};
struct Till;
struct Door;
struct Shop { till: Arc<Mutex<Till>>, open: bool }
impl Till { fn open(&self) {} }
impl Door { fn new() -> Self { Door } fn open(&self) {} }
impl Shop {
    async fn find(&self) -> Result<Door, ()> { todo!() }
    fn open(&self) {}
    async fn run(&self, door: &Door) {
        door.open();
//           ^ src/lib.rs#Door.open
        self.till.lock().unwrap().open();
//                                ^ src/lib.rs#Till.open
        self.find().await?.open();
//                         ^ src/lib.rs#Door.open
        Door::new().open();
//                  ^ src/lib.rs#Door.open
        Self::open(self);
//            ^ src/lib.rs#Shop.open
    }
}
`,

  containers: `
//- src/lib.rs
use std::collections::HashMap;
struct Job;
struct Other;
struct Cell<T> { item: T }
impl Job { fn run(&self) {} }
impl Other { fn run(&self) {} }
impl<U> Cell<U> { fn take(self) -> U { self.item } }
fn work(jobs: Vec<Job>, by_name: HashMap<String, Other>) {
    for job in &jobs { job.run(); }
//                         ^ src/lib.rs#Job.run
    for (_, other) in by_name.iter() { other.run(); }
//                                           ^ src/lib.rs#Other.run
    jobs[0].run();
//          ^ src/lib.rs#Job.run
    Cell { item: Other }.take().run();
//                              ^ src/lib.rs#Other.run
}
`,

  callbacks: `
//- src/lib.rs
struct Job;
struct User;
impl Job { fn run(&self) {} fn owner(&self) -> User { User } }
impl User { fn run(&self) {} }
fn each<F>(visit: F) where F: Fn(&Job) { visit(&Job) }
//                                       ^ unresolved
fn work(jobs: &[Job]) {
    each(|job| job.run());
//                 ^ src/lib.rs#Job.run
    jobs.iter().map(|job| job.owner()).for_each(|user| user.run());
//                                                          ^ src/lib.rs#User.run
}
`,

  patterns: `
//- src/lib.rs
struct Till;
struct Door;
enum Thing { Front(Till), Back { door: Door } }
impl Till { fn open(&self) {} }
impl Door { fn open(&self) {} }
fn visit(thing: Thing, maybe: Option<(Till, Door)>) {
    if let Some((_, door)) = maybe { door.open(); }
//                                        ^ src/lib.rs#Door.open
    match thing {
        Thing::Front(it) => it.open(),
//                             ^ src/lib.rs#Till.open
        Thing::Back { door: it } => it.open(),
//                                     ^ src/lib.rs#Door.open
    }
}
`,

  inheritance: `
//- src/lib.rs
trait Opens { fn open(&self); fn knock(&self) {} }
trait OpensExt: Opens { fn slam(&self) {} }
//              ^ inherits src/lib.rs#Opens
impl<T: Opens> OpensExt for T {}
struct Base;
struct Till(Base);
impl Base { fn ring(&self) {} }
impl std::ops::Deref for Till { type Target = Base; fn deref(&self) -> &Base { &self.0 } }
impl Opens for Till {
//   ^ inherits src/lib.rs#Opens
    fn open(&self) { self.ring(); }
//     ^ overrides src/lib.rs#Opens.open
//                        ^ src/lib.rs#Base.ring
}
impl<T: Opens> Opens for &T { fn open(&self) { (**self).open() } }
//                                                      ^ src/lib.rs#Opens.open
fn run(till: Till, any: Box<dyn Opens>) {
    till.open();
//       ^ src/lib.rs#Till.open
    till.knock();
//       ^ src/lib.rs#Opens.knock
    till.slam();
//       ^ src/lib.rs#OpensExt.slam
    any.open();
//      ^ src/lib.rs#Opens.open
}
`,

  overloads: `
//- src/lib.rs
struct Coin;
struct Note;
struct Cash;
impl Default for Coin { fn default() -> Self { Coin } }
impl From<Coin> for Cash { fn from(_: Coin) -> Self { Cash } }
impl From<Note> for Cash { fn from(_: Note) -> Self { Cash } }
impl From<Cash> for String { fn from(_: Cash) -> Self { todo!() } }
impl Cash { fn count(&self) {} }
impl std::ops::Sub for Note { type Output = Cash; fn sub(self, other: Note) -> Self::Output { Cash } }
fn run(note: Note, cash: Cash) {
    (note - Note).count();
//                ^ src/lib.rs#Cash.count
    Cash::from(note);
//        ^ src/lib.rs#Cash.from(From<Note>)
    Cash::from(Coin);
//        ^ src/lib.rs#Cash.from(From<Coin>)
    let made: Coin = Default::default();
//                            ^ src/lib.rs#Coin.default
    String::from(cash);
//          ^ src/lib.rs#String.from
    String::from("text");
//          ^ external
}
`,

  namesakes: `
//- src/lib.rs
mod stack { pub fn push() {} pub enum Palette { Color(u8) } }
use paint::Color;
fn run(items: Vec<u8>) {
    stack::push();
//         ^ src/lib.rs#stack.push
    items.push(1);
//        ^ external
    Color(1);
//  ^ external
}
`,

  shadowing: `
//- src/lib.rs
struct Store;
struct Wrapper { store: Store }
impl Store { fn save(&self) {} }
fn notify() {}
impl Wrapper {
    fn save(&self, notify: fn()) {
        self.store.save();
//                 ^ src/lib.rs#Store.save
        notify();
//      ^ unresolved
    }
}
`,

  guesses: `
//- src/other.rs
struct Alarm;
impl Alarm { fn sound(&self) {} }
//- src/shop.rs
struct Till;
struct Door;
impl Till { fn ring(&self) {} fn shut(&self) {} }
impl Door { fn shut(&self) {} }
fn poke(tills: pool::Pool<Till>) {
    tills.get().ring();
//              ^ guessed src/shop.rs#Till.ring
    tills.get().shut();
//              ^ ambiguous
    tills.get().sound();
//              ^ unresolved
}
`,
}
