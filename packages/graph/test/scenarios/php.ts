export default {
  imports: `
//- a/Till.php
<?php
namespace Shop\\Front;
class Till { static function count() {} }
function greet() {}
//- a/Door.php
<?php
namespace Shop\\Parts;
class Door { static function knock() {} }
//- decoy/Door.php
<?php
namespace Other;
class Door { static function knock() {} }
//- a/Store.php
<?php
namespace Shop;
use Shop\\Front\\Till as Register;
//  ^ imports a/Till.php
use function Shop\\Front\\greet;
Register::count();
//        ^ a/Till.php#Till.count
Parts\\Door::knock();
//          ^ a/Door.php#Door.knock
\\Other\\Door::knock();
//           ^ decoy/Door.php#Door.knock
  greet();
//^ a/Till.php#greet
`,

  layout: `
//- tools.php
<?php
if (!function_exists('oil')) { function oil() {} }
//- tests/Fake.php
<?php
class Fake { static function make() {} }
//- src/Store.php
<?php
namespace Shop;
  require __DIR__ . '/../tools.php';
//^ imports tools.php
  oil();
//^ tools.php#oil
\\Fake::make();
//     ^ external
`,

  definitions: `
//- a.php
<p><?= run() ?></p>
//     ^ a.php#run
<?php
enum Mode { case Fast; function speed() {} }
class Till {
  const SIZE = 1;
  function __construct(private Mode $mode = Mode::Fast) {}
//                                                ^ a.php#Mode.Fast
  static function make(): static { return new static(); }
//                                            ^ a.php#Till.__construct
  function size() { return $this->mode->speed() + self::SIZE; }
//                                      ^ a.php#Mode.speed
//                                                      ^ a.php#Till.SIZE
}
function run() { Till::make()->size(); }
//                             ^ a.php#Till.size
`,

  receivers: `
//- a.php
<?php
class Till { function open() {} }
class Door { function open() {} }
class Store {
  private $till;
  /** @var Door|null */
  private $door;
  function __construct(Till $till) { $this->till = $till; }
  /** @return Door */
  function find() {}
  function run(?Till $spare) {
    $this->till->open();
//               ^ a.php#Till.open
    $this->door->open();
//               ^ a.php#Door.open
    $spare?->open();
//           ^ a.php#Till.open
    $found = $this->find();
    $found->open();
//          ^ a.php#Door.open
  }
}
`,

  containers: `
//- a.php
<?php
class Till { function open() {} }
/** @template T */
class Box {
  /** @return T */
  function get() {}
}
/**
 * @param Till[] $tills
 * @param array<string, Till> $byName
 * @param Box<Till> $box
 */
function run(array $tills, array $byName, Box $box) {
  foreach ($tills as $till) $till->open();
//                                 ^ a.php#Till.open
  $byName['a']->open();
//              ^ a.php#Till.open
  $box->get()->open();
//             ^ a.php#Till.open
}
`,

  callbacks: `
//- a.php
<?php
class Till { function open() {} }
/** @param callable(Till): void $visit */
function each_till(callable $visit) {}
each_till(function ($till) { $till->open(); });
//                                  ^ a.php#Till.open
array_map(fn ($till) => $till->open(), [new Till()]);
//                             ^ a.php#Till.open
$handler = [Till::class, 'open'];
//                        ^ a.php#Till.open
`,

  patterns: `
//- a.php
<?php
class Till { function open() {} }
class Jam extends Exception { function open() {} }
function run($thing, $other) {
  if ($thing instanceof Till) $thing->open();
//                                    ^ a.php#Till.open
  if (!$other instanceof Till) return;
  try { $other->open(); } catch (Jam $jam) { $jam->open(); }
//              ^ a.php#Till.open
//                                                 ^ a.php#Jam.open
}
`,

  inheritance: `
//- a.php
<?php
interface Opener { function start(); }
trait Counts { function count() {} }
class Base { function close() {} }
class Till extends Base implements Opener {
//                                 ^ inherits a.php#Opener
  use Counts;
//    ^ inherits a.php#Counts
  function start() {
//         ^ overrides a.php#Opener.start
    parent::close();
//          ^ a.php#Base.close
    $this->count();
//         ^ a.php#Counts.count
  }
}
`,

  overloads: `
//- a.php
<?php
class Till {
  public $size;
  function size() { return $this->size + $this->size(); }
//                                ^ a.php#Till.size~2
//                                              ^ a.php#Till.size
}
`,

  namesakes: `
//- a.php
<?php
namespace Shop;
use Psr\\Log\\LoggerInterface;
class Till {
  function info() {}
  function count(LoggerInterface $log) {
    $log->info();
//        ^ external
    count([]);
//  ^ external
  }
}
`,

  shadowing: `
//- a.php
<?php
class Door { function open() {} }
function tally() {}
class Till {
  private Door $door;
  function open() { $this->door->open(); }
//                               ^ a.php#Door.open
  function run($tally) { $tally(); }
//                       ^ unresolved
}
`,

  guesses: `
//- a.php
<?php
namespace Shop;
class Till { function reconcile() {} }
function run($thing) {
  $thing->reconcile();
//        ^ guessed a.php#Till.reconcile
  $thing->unbolt();
//        ^ unresolved
}
//- b.php
<?php
namespace Other;
class Door { function unbolt() {} }
`,
}
