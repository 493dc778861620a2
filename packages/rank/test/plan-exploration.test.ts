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
