export default {
  imports: `
//- a/Till.cs
namespace Shop.Front;
public class Till { public static void Count() {} }
public static class Care { public static void Polish(this Till till) {} }
//- a/Door.cs
namespace Shop.Parts { public class Door { public static void Knock() {} } }
//- a/Usings.cs
global using Shop.Parts;
//- decoy/Door.cs
namespace Other { public class Door { public static void Knock() {} } }
//- a/Store.cs
using Shop.Front;
//    ^ imports a/Till.cs
using static Shop.Front.Till;
using Gate = Other.Door;
namespace Shop;
class Store {
  void Run(Till till) {
    Count();
//  ^ a/Till.cs#Till.Count
    till.Polish();
//       ^ a/Till.cs#Care.Polish
    Door.Knock();
//       ^ a/Door.cs#Door.Knock
    Gate.Knock();
//       ^ decoy/Door.cs#Door.Knock
  }
}
`,

  layout: `
//- one/Till.cs
class Till { public static void Count() {} }
//- two/Till.cs
class Till { public static void Count() {} }
//- two/test/Fake.cs
class Fake { public static void Make() {} }
//- two/Store.cs
class Store {
  void Run() {
    Till.Count();
//       ^ two/Till.cs#Till.Count
    Fake.Make();
//       ^ external
  }
}
`,

  definitions: `
//- Till.cs
record Coin(int Cents) { public int Worth() => Cents; }
partial class Till {
  Till() : this(1) {}
//         ^ Till.cs#Till.Till(int)
  Till(int size) {}
  int Size => new Coin(1).Worth();
//                        ^ Till.cs#Coin.Worth
  void Run()
#if FAST
  {
    void Local() => Close();
//                  ^ Till.Parts.cs#Till.Close
    Local();
//  ^ Till.cs#Till.Run.Local
  }
#else
  ;
#endif
}
//- Till.Parts.cs
partial class Till : IDrawer { void Close() {} }
//- Till.Drawer.cs
interface IDrawer { void Empty(); }
partial class Till {
  const int Rate = 2, Hours = 3;
  public void Empty() => Console.Write(Rate * Hours);
//            ^ overrides Till.Drawer.cs#IDrawer.Empty
//                                     ^ Till.Drawer.cs#Till.Rate
//                                            ^ Till.Drawer.cs#Till.Hours
}
`,

  receivers: `
//- a.cs
class Till { public void Open() {} }
class Door { public void Open() {} }
class Store(Till till) {
  Door Door { get; }
  Task<Door> Find() => null;
  async Task Run(Till? spare) {
    till.Open();
//       ^ a.cs#Till.Open
    Door.Open();
//       ^ a.cs#Door.Open
    spare?.Open();
//         ^ a.cs#Till.Open
    var found = await Find();
    found.Open();
//        ^ a.cs#Door.Open
  }
}
`,

  containers: `
//- a.cs
class Till { public void Open() {} }
class Box<T> { public T Item; }
class Store {
  void Run(Till[] tills, Dictionary<string, Till> byName, Box<Till> box) {
    foreach (var till in tills) till.Open();
//                                   ^ a.cs#Till.Open
    byName["a"].Open();
//              ^ a.cs#Till.Open
    box.Item.Open();
//           ^ a.cs#Till.Open
  }
}
`,

  callbacks: `
//- a.cs
class Till { public bool Open() => true; }
delegate void Visit(Till till);
class Store {
  void Each(Visit visit) {}
  void Run(List<Till> tills) {
    tills.Where(till => till.Open());
//                           ^ a.cs#Till.Open
    Each(till => till.Open());
//                    ^ a.cs#Till.Open
  }
}
`,

  patterns: `
//- a.cs
class Till { public bool Open() => true; }
class Door { public bool Open() => true; }
class Store {
  bool Run(object thing, Dictionary<string, Door> doors) {
    if (thing is Till till) till.Open();
//                               ^ a.cs#Till.Open
    if (doors.TryGetValue("a", out var found)) found.Open();
//                                                   ^ a.cs#Door.Open
    return thing switch { Door door => door.Open(), _ => false };
//                                          ^ a.cs#Door.Open
  }
}
`,

  inheritance: `
//- a.cs
interface IOpener { void Start(); }
class Base { public virtual void Close() {} }
class Till : Base, IOpener {
//                 ^ inherits a.cs#IOpener
  public void Start() {}
//            ^ overrides a.cs#IOpener.Start
  public override void Close() => base.Close();
//                                     ^ a.cs#Base.Close
}
`,

  overloads: `
//- a.cs
class Coin {}
class Till {
  void Pay(Coin coin) {}
  void Pay(string note) {}
  void Pay(params int[] cents) {}
  void Run() {
    Pay(new Coin());
//  ^ a.cs#Till.Pay(Coin)
    Pay("ten");
//  ^ a.cs#Till.Pay(string)
    Pay(1, 2);
//  ^ a.cs#Till.Pay(int[])
  }
}
`,

  namesakes: `
//- a.cs
class Till {
  void Flush() {}
  void Add(int coin) {}
  void Run(TextWriter writer, List<int> coins) {
    writer.Flush();
//         ^ external
    coins.Add(1);
//        ^ external
  }
}
`,

  shadowing: `
//- a.cs
class Door { public void Open() {} }
class Till {
  Door door;
  void Open() => door.Open();
//                    ^ a.cs#Door.Open
  void Fit(Till door) => door.Open();
//                            ^ a.cs#Till.Open
  void Run(Action Open) => Open();
//                         ^ unresolved
}
`,

  guesses: `
//- a.cs
namespace Shop;
class Till {
  public void Reconcile() {}
  void Run(dynamic thing) {
    thing.Reconcile();
//        ^ guessed a.cs#Till.Reconcile
    thing.Unbolt();
//        ^ unresolved
  }
}
//- b.cs
namespace Other;
class Door { public void Unbolt() {} }
`,
}
