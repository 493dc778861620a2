import { test } from 'vitest'
import { check } from '../../../tooling/fixture.js'
import models from './scenarios/models.js'
import unannotated from './scenarios/unannotated.js'

test.each(Object.entries(unannotated))('%s', (_, fixture) => check(fixture))

test.each(Object.entries(models))('types pass through %s', (_, fixture) => check(fixture))
