/**
 * Code that states no types. Each fixture has two classes with the same methods, so that no name can give the answer
 * away, and only following the values can.
 */
const PYTHON = `
//- parts.py
class Till:
    def ring(self): pass
class Door:
    def ring(self): pass
`
const JAVASCRIPT = `
//- parts.js
export class Till { ring() {} }
export class Door { ring() {} }
`
const RUBY = `
//- parts.rb
class Till; def ring; end; end
class Door; def ring; end; end
`
const PHP = `
//- parts.php
<?php
class Till { function ring() {} }
class Door { function ring() {} }
`

export default {
  'a Python parameter has the type that its callers pass': `${PYTHON}
//- shop.py
def serve(count, thing, *, other=None):
    thing.ring()
#         ^ guessed parts.py#Till.ring
    other.ring()
#         ^ guessed parts.py#Door.ring
    pass_on(thing)
def pass_on(thing):
    thing.ring()
#         ^ guessed parts.py#Till.ring
    pass_on(thing)
def shout(text):
    text.ring()
#        ^ external
def uncalled(thing):
    thing.ring()
#         ^ unresolved
class Clerk:
    def __init__(self, tool): self.tool = tool
    def work(self, thing):
        self.tool.ring()
#                 ^ guessed parts.py#Door.ring
class Junior(Clerk):
    def work(self, thing):
        thing.ring()
#             ^ guessed parts.py#Till.ring
//- main.py
from parts import Till, Door
import shop
shop.serve(1, Till(), other=Door())
shop.shout("hello")
shop.Clerk(Door()).work(Till())
//- tests/test_shop.py
import shop
class Fake:
    def ring(self): pass
shop.uncalled(Fake())
`,

  'a Python field or container holds what is put there': `${PYTHON}
//- shop.py
from parts import Till, Door
class Shop:
    def __init__(self):
        self.tills = []
        self.doors = {}
        self.main = None
    def add(self, till): self.tills.append(till)
    def fit(self): self.doors["front"] = Door()
    def run(self):
        for till in self.tills: till.ring()
#                                    ^ guessed parts.py#Till.ring
        self.doors.get("front").ring()
#                               ^ guessed parts.py#Door.ring
        self.main.ring()
#                 ^ guessed parts.py#Door.ring
def first():
    found = []
    if found: found.append(Door())
    found.pop().ring()
#               ^ guessed parts.py#Door.ring
def second():
    found = []
    found.pop().ring()
#               ^ ambiguous
//- main.py
from parts import Till, Door
from shop import Shop
shop = Shop()
shop.add(Till())
shop.main = Door()
`,

  'methods of one family lead to its root': `
//- nodes.py
class Node:
    def clone(self): raise NotImplementedError
    def remove(self): pass
    def first_leaf(self): raise NotImplementedError
class Leaf(Node):
    def clone(self): pass
    def wilt(self): pass
class Branch(Node):
    def clone(self): pass
    def first_leaf(self): return Leaf()
class Flower:
    def wilt(self): pass
//- fix.py
from nodes import Leaf, Branch
def by_name(node):
    node.clone()
#        ^ guessed nodes.py#Node.clone
    node.first_leaf().wilt()
#                     ^ guessed nodes.py#Leaf.wilt
def by_callers(node):
    node.clone()
#        ^ guessed nodes.py#Node.clone
by_callers(Leaf())
by_callers(Branch())
def by_arity(node, items):
    node.remove()
#        ^ guessed nodes.py#Node.remove
    items.remove(node)
#         ^ unresolved
`,

  'a method out of sight needs more than its name': `
//- mail.py
class Message:
    subject = ""
    def get_payload(self): pass
    def sign(self): pass
    def get(self, name): pass
//- tasks.py
class Task:
    def delay(self): pass
//- queue_up.py
from tasks import Task
def task(function): return Task()
//- a.py
from queue_up import task
def compound(thing): thing.get_payload()
#                          ^ guessed mail.py#Message.get_payload
def plain(thing): thing.sign()
#                       ^ unresolved
def alike(thing): thing.get(thing.subject)
#                       ^ guessed mail.py#Message.get
def standard(thing): thing.get("subject")
#                          ^ unresolved
@task
def send(): pass
send.delay()
#    ^ guessed tasks.py#Task.delay
`,

  'JavaScript follows parameters, fields and containers': `${JAVASCRIPT}
//- shop.js
export class Shop {
  constructor({ till }) { this.till = till; this.doors = new Map(); this.byName = {}; this.queue = []; this.main = null }
  fit(door) { this.doors.set('front', door); this.byName[door.name] = door; this.queue.push(this.till) }
  run(name) {
    this.till.ring()
//            ^ guessed parts.js#Till.ring
    this.doors.get(name).ring()
//                       ^ guessed parts.js#Door.ring
    this.byName[name].ring()
//                    ^ guessed parts.js#Door.ring
    this.queue.forEach((each) => each.ring())
//                                    ^ guessed parts.js#Till.ring
    this.main.ring()
//            ^ guessed parts.js#Door.ring
  }
}
//- main.js
import { Till, Door } from './parts.js'
import { Shop } from './shop.js'
const shop = new Shop({ till: new Till() })
shop.fit(new Door())
shop.main = new Door()
`,

  'Ruby follows parameters, fields and containers': `${RUBY}
//- shop.rb
class Shop
  attr_writer :main
  def initialize(till, door:)
    @till = till
    @doors = []
    @by_name = {}
    @doors << door
    @by_name[:front] = till
  end
  def run
    @till.ring
#         ^ guessed parts.rb#Till.ring
    @doors.each { |door| door.ring }
#                             ^ guessed parts.rb#Door.ring
    @by_name[:front].ring
#                    ^ guessed parts.rb#Till.ring
    @main.ring
#         ^ guessed parts.rb#Door.ring
    Door.new.send(:ring)
#                  ^ parts.rb#Door.ring
  end
end
//- main.rb
shop = Shop.new(Till.new, door: Door.new)
shop.main = Door.new
`,

  'PHP follows parameters, fields and containers': `${PHP}
//- shop.php
<?php
class Shop {
  private $doors = [];
  public $main;
  function __construct(private $till) {}
  function fit($door) { $this->doors[] = $door; }
  function run() {
    $this->till->ring();
//               ^ guessed parts.php#Till.ring
    foreach ($this->doors as $door) $door->ring();
//                                         ^ guessed parts.php#Door.ring
    $this->main->ring();
//               ^ guessed parts.php#Door.ring
  }
}
//- main.php
<?php
$shop = new Shop(new Till());
$shop->fit(new Door());
$shop->main = new Door();
`,

  'a function or a parameter that comes from a library is external': `
//- page.tsx
import { useState } from 'react'
import { useTranslation } from 'translations'
type Translate = (key: string) => string
const useTranslate = (): Translate => useTranslation().t
export function Page({ onClose }: { onClose: () => void }) {
  const [open, setOpen] = useState(false)
  const t = useTranslate()
  void setOpen(!open)
//     ^ external
  void t('title')
//     ^ external
  void onClose()
//     ^ unresolved
}
//- Model.cs
class Till { public void Add() {} }
class Model {
  void Build(Builder builder, Till till) {
    builder.Entity("Till", b => b.Add());
//                                ^ external
    builder.Visit(till, b => b.Add());
//                             ^ unresolved
  }
}
`,
}
