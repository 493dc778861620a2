export default {
  imports: `
//- __init__.py
//- report.py
from mall.shop.tools import wipe
wipe()
# <- shop/tools.py#wipe
//- shop/__init__.py
from .till import Till as Register
from .tools import *
//- shop/till.py
class Till:
    def open(self): pass
//- shop/tools.py
def wipe(): pass
def _hidden(): pass
//- decoy.py
def wipe(): pass
//- shop/back/office.py
from .. import till, Register
from ..tools import wipe as clean
#    ^ imports shop/tools.py
import shop.tools
import shop
till.Till().open()
#    ^ shop/till.py#Till
#           ^ shop/till.py#Till.open
Register()
# <- shop/till.py#Till
clean()
# <- shop/tools.py#wipe
shop.tools.wipe()
#          ^ shop/tools.py#wipe
shop.wipe()
#    ^ shop/tools.py#wipe
shop._hidden()
#    ^ unresolved
`,

  layout: `
//- src/shop/__init__.py
//- src/shop/till.py
def count(): pass
//- src/shop/json.py
def dumps(): pass
//- src/shop/report.py
import json
json.dumps()
#    ^ external
//- tests/test_till.py
from shop import till
till.count()
#    ^ src/shop/till.py#count
`,

  definitions: `
//- a.py
def count():
    yield 1
def route(path): pass
@route("/")
 # <- a.py#route
async def index(size=count()):
#                    ^ a.py#count
    def on_click(): pass
    on_click()
#   ^ a.py#index.on_click
    return f"{count()}"
#             ^ a.py#count
class Shop:
    stock = count()
#           ^ a.py#count
    class Meta:
        def load(self): pass
class Color(Enum):
    RED = 1
    def label(self): pass
Color.RED.label()
#         ^ a.py#Color.label
for color in Color: color.label()
#                         ^ a.py#Color.label
Shop.Meta().load()
#           ^ a.py#Shop.Meta.load
`,

  receivers: `
//- a.py
from typing import Optional
class Till:
    def open(self): pass
    @classmethod
    def make(cls): return cls()
class Door:
    def open(self): pass
class Shop:
    def __init__(self, till: "Till"):
        self.till = till
    @property
    def door(self): return Door()
    async def find(self) -> Optional[Door]: ...
    async def run(self, door: Door | None):
        door.open()
#            ^ a.py#Door.open
        self.till.open()
#                 ^ a.py#Till.open
        self.door.open()
#                 ^ a.py#Door.open
        Till.make().open()
#                   ^ a.py#Till.open
        found = await self.find()
        found.open()
#             ^ a.py#Door.open
Shop(None)
# <- a.py#Shop.__init__
`,

  containers: `
//- a.py
from typing import Generic, TypeVar
T = TypeVar("T")
class Job:
    def run(self): pass
class Other:
    def run(self): pass
class Box(Generic[T]):
    def __init__(self, item: T): ...
    def take(self) -> T: ...
def work(jobs: list[Job], by_name: dict[str, Job]):
    for job in jobs: job.run()
#                        ^ a.py#Job.run
    [job.run() for name, job in by_name.items()]
#        ^ a.py#Job.run
    jobs[0].run()
#           ^ a.py#Job.run
    by_name["a"].run()
#                ^ a.py#Job.run
    Box(Other()).take().run()
#                       ^ a.py#Other.run
    Box[Job](None).take().run()
#   ^ a.py#Box.__init__
#                         ^ a.py#Job.run
async def fetch() -> Other: ...
async def both():
    _, other = await asyncio.gather(work(), fetch())
    other.run()
#         ^ a.py#Other.run
`,

  callbacks: `
//- a.py
from typing import Callable
class Job:
    def run(self): pass
class Other:
    def run(self): pass
def each(visit: Callable[[Job], None]):
    visit(Job())
#   ^ unresolved
each(lambda job: job.run())
#                    ^ a.py#Job.run
sorted([Other()], key=lambda other: other.run())
#                                         ^ a.py#Other.run
`,

  patterns: `
//- a.py
class Till:
    def open(self): pass
    def __enter__(self): return Door()
class Door:
    def open(self): pass
def visit(thing, pair: tuple[Till, Door]):
    _, door = pair
    door.open()
#        ^ a.py#Door.open
    with Till() as entered:
        entered.open()
#               ^ a.py#Door.open
    if isinstance(thing, Till):
        thing.open()
#             ^ a.py#Till.open
    match thing:
        case Door():
            thing.open()
#                 ^ a.py#Door.open
    door = Till()
    door.open()
#        ^ a.py#Till.open
`,

  inheritance: `
//- a.py
class Base:
    def ring(self): pass
    def count(self): pass
class Left(Base): pass
class Right(Base):
    def count(self): pass
class Till(Left, Right):
#          ^ inherits a.py#Left
    def ring(self):
#       ^ overrides a.py#Base.ring
        super().ring()
#               ^ a.py#Base.ring
        self.count()
#            ^ a.py#Right.count
`,

  overloads: `
//- a.py
from typing import overload
class Till:
    def open(self): pass
class Door:
    def open(self): pass
@overload
def make() -> Till: ...
@overload
def make(name: str) -> Door: ...
def make(name=None): pass
x = make().open()
#   ^ a.py#make
#          ^ a.py#Till.open
x = make("back").open()
#                ^ a.py#Door.open
`,

  namesakes: `
//- stack.py
def append(): pass
class Palette:
    class Color: pass
//- a.py
import stack
from paint import Color
stack.append()
#     ^ stack.py#append
items = []
items.append(1)
#     ^ external
x = Color()
#   ^ external
`,

  shadowing: `
//- store.py
class Store:
    def save(self): pass
def notify(): pass
//- a.py
from store import Store, notify
class Wrapper:
    def __init__(self):
        self.store = Store()
    def save(self, notify):
        self.store.save()
#                  ^ store.py#Store.save
        notify()
#       ^ unresolved
`,

  guesses: `
//- seen.py
class Till:
    def ring(self): pass
    def shut(self): pass
class Door:
    def shut(self): pass
//- unseen.py
class Alarm:
    def sound(self): pass
//- a.py
import seen
def poke(thing):
    thing.ring()
#         ^ guessed seen.py#Till.ring
    thing.shut()
#         ^ ambiguous
    thing.sound()
#         ^ unresolved
    for index, item in enumerate(thing): item.ring()
#                                             ^ guessed seen.py#Till.ring
    (thing or 0).sound()
#                ^ unresolved
`,
}
