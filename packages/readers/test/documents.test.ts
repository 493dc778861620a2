import { expect, test } from 'vitest'
import { read, show } from './reading.js'

test('Markdown nests its headings, and nothing in code or a comment counts', async () => {
  expect(await show('docs/guide.md')).toMatchInlineSnapshot(`
    "markdown
    4-18 heading The garden guide | # The garden guide
      10-14 heading Beds | ## Beds
      16-18 heading Soil | ## Soil
    20-20 heading Tools | # Tools
    4 uses path ../README.md
    11 uses path img/bed.png
    18 uses path ./soil.md"
  `)
})

test('SCSS and Less have rules, mixins and variables', async () => {
  expect(await show('styles/bed.scss')).toMatchInlineSnapshot(`
    "scss
    3-3 variable $depth | $depth: 4px
    4-7 mixin soil | @mixin soil($kind)
    8-11 rule .bed
      9-9 variable --rows | --rows: 3
      10-10 rule &:hover
    2 uses path colours
    6 uses path ../img/soil.png"
  `)
  expect(await show('styles/bed.less')).toMatchInlineSnapshot(`
    "less
    2-2 variable @depth | @depth: 4px
    3-3 mixin .rounded | .rounded(@r)
    4-6 rule .bed-@{kind}
    1 uses path base"
  `)
})

test('a Dockerfile has stages, settings and the files that it copies', async () => {
  expect(await show('Dockerfile')).toMatchInlineSnapshot(`
    "dockerfile
    1-1 setting NODE | ARG NODE=20
    2-6 stage build | FROM node:\${NODE} AS build
    8-14 stage alpine | FROM alpine
      9-9 setting PORT | ENV PORT=80
      11-11 setting MOTTO | ENV MOTTO="dig deep=1"
      12-12 setting SOIL | ENV SOIL heavy clay
    1 defines setting NODE
    9 defines setting PORT
    11 defines setting MOTTO
    12 defines setting SOIL
    2 uses setting NODE
    3 uses path package.json, path src/
    14 uses path run.sh"
  `)
})

test('a minified stylesheet is generated, and is not parsed', async () => {
  expect(await read('site.css', 'a{color:red}'.repeat(500))).toEqual({ format: 'css', role: 'generated' })
})
