import { test } from 'vitest'
import { check } from '../../../tooling/fixture.js'
import unannotated from './scenarios/unannotated.js'

test.each(Object.entries(unannotated))('%s', (_, fixture) => check(fixture))
