export default {
  imports: `
//- a/Till.java
package shop.front;
public class Till { public static void count() {} public static class Drawer { public void pull() {} } }
//- a/Door.java
package shop.parts;
public class Door { public static void knock() {} }
//- a/Clerk.java
package shop;
class Clerk { static void greet() {} }
//- decoy/Door.java
package other;
public class Door { public static void knock() {} }
//- a/Shop.java
package shop;
import static shop.front.Till.count;
import shop.front.Till.Drawer;
//     ^ imports a/Till.java
import shop.parts.*;
//     ^ imports a/Door.java
class Shop {
  void run() {
    count();
//  ^ a/Till.java#Till.count
    new Drawer().pull();
//               ^ a/Till.java#Till.Drawer.pull
    Door.knock();
//       ^ a/Door.java#Door.knock
    Clerk.greet();
//        ^ a/Clerk.java#Clerk.greet
    other.Door.knock();
//             ^ decoy/Door.java#Door.knock
  }
}
`,

  layout: `
//- one/src/main/java/shop/Till.java
package shop;
class Till { static void count() {} }
//- two/src/main/java/shop/Till.java
package shop;
class Till { static void count() {} }
//- two/src/test/java/shop/Fake.java
package shop;
class Fake { static void make() {} }
//- two/src/main/java/shop/Shop.java
package shop;
class Shop {
  void run() {
    Till.count();
//       ^ two/src/main/java/shop/Till.java#Till.count
    Fake.make();
//       ^ external
  }
}
`,

  definitions: `
//- A.java
enum Mode {
  FAST(1) {
  // <- A.java#Mode.Mode
    int speed() { return boost(); }
//      ^ overrides A.java#Mode.speed
//                       ^ A.java#Mode.FAST.boost
    int boost() { return 2; }
  };
  Mode(int level) {}
  abstract int speed();
}
record Point(Mode mode) { Point {} }
class A {
  static int count() { return 0; }
  int stock = count();
//            ^ A.java#A.count
  class Left { class Node { void go() {} } }
  class Right { class Node { void go() {} } }
  Runnable task(Point point, Right.Node node) {
    node.go();
//       ^ A.java#A.Right.Node.go
    new Left().new Node().go();
//                        ^ A.java#A.Left.Node.go
    new Point(null);
//      ^ A.java#Point.Point
    point.mode().speed();
//        ^ A.java#Point.mode
//               ^ A.java#Mode.speed
    return new Runnable() {
      public void run() { step(); count(); }
//                        ^ A.java#A.task.Runnable@anonymous.step
//                                ^ A.java#A.count
      void step() {}
    };
  }
}
`,

  receivers: `
//- A.java
class Till { void open() {} }
class Door { void open() {} }
class Shop {
  Till till;
  Door find() { return null; }
  void run(Door door, Object thing) {
    door.open();
//       ^ A.java#Door.open
    till.open();
//       ^ A.java#Till.open
    var found = find();
    found.open();
//        ^ A.java#Door.open
    ((Till) thing).open();
//                 ^ A.java#Till.open
  }
}
`,

  containers: `
//- A.java
import java.util.*;
class Job { void run() {} }
class Other { void run() {} }
class Box<T> { Box(T item) {} T take() { return null; } }
class A {
  <T extends Job> void work(List<Job> jobs, Map<String, Other> byName, Job[] array, T bounded) {
    for (var job : jobs) job.run();
//                           ^ A.java#Job.run
    byName.entrySet().iterator().next().getValue().run();
//                                                 ^ A.java#Other.run
    array[0].run();
//           ^ A.java#Job.run
    bounded.run();
//          ^ A.java#Job.run
    new Box<>(new Other()).take().run();
//                                ^ A.java#Other.run
  }
}
`,

  callbacks: `
//- A.java
import java.util.List;
class Job { void run() {} User owner() { return null; } }
class User { void run() {} }
interface Visitor { void visit(Job job); }
class A {
  void each(Visitor visitor, List<Job> jobs) {
    each(job -> job.run(), jobs);
//                  ^ A.java#Job.run
    jobs.stream().map(Job::owner).forEach(user -> user.run());
//                         ^ A.java#Job.owner
//                                                     ^ A.java#User.run
  }
}
`,

  patterns: `
//- A.java
class Till { void open() {} }
class Door implements AutoCloseable { void open() {} public void close() {} }
class Jam extends Exception { void open() {} }
class A {
  void visit(Object thing) {
    if (thing instanceof Till till) till.open();
//                                       ^ A.java#Till.open
    try (var door = new Door()) { door.open(); }
//                                     ^ A.java#Door.open
    catch (Jam jam) { jam.open(); }
//                        ^ A.java#Jam.open
  }
}
`,

  inheritance: `
//- A.java
interface Opens<T> { void open(T key); default void knock() {} }
class Base { Base(int size) {} void ring() {} }
class Till extends Base implements Opens<String> {
//                 ^ inherits A.java#Base
//                                 ^ inherits A.java#Opens
  Till() { super(1); }
//         ^ A.java#Base.Base
  public void open(String key) { knock(); }
//            ^ overrides A.java#Opens.open
//                               ^ A.java#Opens.knock
  void open(int code) {}
//     ^ none
  void ring() { super.ring(); }
//     ^ overrides A.java#Base.ring
//                    ^ A.java#Base.ring
}
class Drawer { Drawer() {} Drawer(int size) {} }
class Tray extends Drawer { Tray(int size) {} }
//                          ^ A.java#Drawer.Drawer()
`,

  overloads: `
//- A.java
class Coin {}
class Penny extends Coin {}
class A {
  void add() {}
  void add(long cents) {}
  void add(String text) {}
  void add(Coin coin) {}
  void add(Object other) {}
  void add(String first, Object... rest) {}
  void run(java.io.File file) {
    add();
//  ^ A.java#A.add()
    add(1 + 2);
//  ^ A.java#A.add(long)
    add("a" + 1);
//  ^ A.java#A.add(String)
    add(new Penny());
//  ^ A.java#A.add(Coin)
    add(file);
//  ^ A.java#A.add(Object)
    add("a", 1, 2);
//  ^ A.java#A.add(String,Object...)
    add(Math.abs(1));
//  ^ ambiguous
  }
}
`,

  namesakes: `
//- Stack.java
class Stack { static void add(int item) {} enum Palette { Color } }
//- A.java
import java.awt.Color;
class A {
  void run(java.util.List<Integer> items) {
    Stack.add(1);
//        ^ Stack.java#Stack.add
    items.add(1);
//        ^ external
    new Color(1);
//      ^ external
  }
}
`,

  shadowing: `
//- A.java
class Store { void save() {} static void flush() {} }
class Other { void save() {} }
class Wrapper {
  Store store;
  void save() { store.save(); }
//                    ^ A.java#Store.save
  void copy(Other store) { store.save(); }
//                               ^ A.java#Other.save
  void send(java.io.Writer Store) { Store.flush(); }
//                                        ^ external
}
`,

  guesses: `
//- shop/Till.java
package shop;
class Till { void ring() {} void shut() {} }
class Door { void shut() {} }
//- other/Alarm.java
package other;
class Alarm { void sound() {} }
//- shop/A.java
package shop;
class A {
  void poke(com.vendor.Holder<Till> holder) {
    holder.get().ring();
//               ^ guessed shop/Till.java#Till.ring
    com.vendor.Beans.find(Till.class).ring();
//                                    ^ guessed shop/Till.java#Till.ring
    holder.get().shut();
//               ^ ambiguous
    holder.get().sound();
//               ^ unresolved
  }
}
`,
}
