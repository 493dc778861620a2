import { planExploration } from '@codemap/rank'
import { describe, expect, test } from 'vitest'
import { graphOf } from '../../../tooling/fixture.js'

const namesOf = ({ flows }) => flows.map((steps) => steps.map(({ node }) => node.id.replace(/.*#/, '')))

const carriers = ['Pigeon', 'Telegraph', 'Courier', 'Semaphore'].map(
  (name) => `//- carriers/${name.toLowerCase()}.ts
import type { Carrier } from '../carrier'
export class ${name} implements Carrier {
  deliver(warning) {
    const wire = encodeURI(warning)
    if (wire.length > 0) console.log(wire)
    return wire
  }
}
`,
)
const GREENHOUSE = `${carriers.join('')}//- carrier.ts
export interface Carrier { deliver(warning): string }
//- sensors.ts
import { raiseAlarm } from './alarms'
export function readThermometer(sensor, carrier) {
  const degrees = sensor.degrees
  if (degrees < 0) raiseAlarm('frost', carrier)
  return degrees
}
//- alarms.ts
import type { Carrier } from './carrier'
export function raiseAlarm(kind, carrier: Carrier) {
  const warning = kind.toUpperCase()
  if (warning === '') return
  carrier.deliver(warning)
}
//- main.ts
import { readThermometer } from './sensors'
export function setup() { readThermometer({}, null) }
`

describe('a flow keeps to what its earlier steps allow', () => {
  const task = (name, work) => `class ${name} extends Chore {
  perform() {
    const tool = this.fetchTool()
    if (tool) ${work}(tool)
  }
}
`

  test('it goes on in the class that was made, though a sibling has the same words', async () => {
    for (const made of ['Early', 'Late']) {
      const graph = await graphOf(`//- chores.ts
abstract class Chore {
  schedule() { if (Date.now() > 0) this.perform() }
  abstract perform(): void
}
${task('Early', 'waterBeds')}${task('Late', 'waterBeds')}
export function onSunrise(sky) {
  if (sky.isClear) new ${made}().schedule()
}
function waterBeds(tool) {
  for (const bed of tool.beds) bed.wet = true
}
`)
      const [flow] = namesOf(planExploration(graph, 'How does a sunrise lead to the beds being watered?'))
      expect(flow).toEqual(['onSunrise', 'Chore.schedule', 'Chore.perform', `${made}.perform`, 'waterBeds'])
    }
  })

  test('a helper does not run the closure that another caller gave it', async () => {
    const graph = await graphOf(`//- gate.go
package gate
func withLock(work func()) { work() }
func Open() { withLock(func() { swing() }) }
func Close() { withLock(func() { latch() }) }
func swing() {}
func latch() { test() }
func test() { nudge() }
func nudge() { push() }
func push() { swing() }
`)
    expect(namesOf(planExploration(graph, 'Close() swing()'))[0]).toEqual([
      'Close',
      'latch',
      'test',
      'nudge',
      'push',
      'swing',
    ])
  })

  test('a call of super does not come back down into a sibling', async () => {
    const graph = await graphOf(`//- beds.py
class Base:
    def save(self):
        if self.is_new: write()
class Pot(Base):
    def save(self):
        super().save()
        report()
class Tree(Base):
    def save(self): stamp()
def write(): ...
def report(): collect()
def collect(): gather()
def gather(): stamp()
def stamp(): ...
`)
    expect(namesOf(planExploration(graph, 'Pot.save stamp'))[0]).toEqual([
      'Pot.save',
      'report',
      'collect',
      'gather',
      'stamp',
    ])
  })
})

test('what happens if a user deletes something is no question of impact', async () => {
  const graph = await graphOf(GREENHOUSE)
  const taskOf = (query) => planExploration(graph, query).task
  expect(taskOf('If I delete my sensor, how do its alarms get cleared?')).toBe('understand')
  expect(taskOf('If I delete raiseAlarm, how do I know what breaks?')).toBe('impact')
})

describe('a plain question', () => {
  test('spans its trigger and its outcome, and its rarest word picks among implementations', async () => {
    const graph = await graphOf(GREENHOUSE)
    for (const name of ['Pigeon', 'Courier']) {
      const plan = planExploration(
        graph,
        `When the thermometer reads frost, how is a warning sent by ${name.toLowerCase()}?`,
      )
      expect(namesOf(plan)[0]).toEqual(['readThermometer', 'raiseAlarm', 'Carrier.deliver', `${name}.deliver`])
    }
  })

  test('gives each step the line that leads on, before any other', async () => {
    const { highlights } = planExploration(await graphOf(GREENHOUSE), 'How does a frost reading reach the pigeon?')
    expect(highlights.find(({ node }) => node.name === 'raiseAlarm').lines[0]).toBe(5)
  })
})

describe('a stack frame whose line has drifted means the function that it names', () => {
  const traces = {
    'till.py': [
      'def added():\n    return 1\n\ndef charge():\n    raise E()\n',
      'Traceback:\n  File "/srv/till.py", line 2, in charge',
    ],
    'till.js': [
      'function added() {\n  return 1\n}\nfunction charge() {}\n',
      'Error: no\n    at async Till.charge (/srv/till.js:2:3)',
    ],
    'till.rb': [
      'def added\n  1\nend\ndef charge\nend\n',
      "no (RuntimeError)\n/srv/till.rb:2:in 'block in Till#charge'",
    ],
    'till.go': [
      'package till\nfunc added() {}\nfunc charge() {}\n',
      'panic: no\nshop/till.charge(0x1, {0x2, 0x3})\n\t/srv/till.go:2 +0x1d',
    ],
    'till.php': [
      '<?php\nfunction added() {}\nfunction charge() {}\n',
      'Uncaught Exception: no in /srv/till.php:2\nStack trace:\n#0 /srv/vendor/app.php(9): charge()\n#1 {main}',
    ],
    'Till.cs': [
      'class Till {\n  void added() {}\n  void charge() {}\n}\n',
      'System.Exception: no\n   at Shop.Till.<charge>d__4.MoveNext() in C:\\src\\Till.cs:line 2',
    ],
    'Bare.cs': ['class Till {\n  void charge() {}\n}\n', 'System.Exception: no\n   at Shop.Till.charge(Int32 cents)'],
  }
  test.each(Object.entries(traces))('%s', async (path, [text, trace]) => {
    const { task, flows } = planExploration(await graphOf(`//- ${path}\n${text}`), trace)
    expect([task, flows.flat().map(({ node }) => node.name)]).toEqual(['debug', ['charge']])
  })
})

test('an order is a change, and a question or two names are not', async () => {
  const graph = await graphOf(GREENHOUSE)
  const queries = [
    'Add a humidity sensor to the greenhouse',
    'How do I add a carrier?',
    'How is a carrier added?',
    'add remove',
  ]
  expect(queries.map((query) => planExploration(graph, query).task)).toEqual([
    'change',
    'change',
    'understand',
    'understand',
  ])
})
