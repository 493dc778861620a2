import { countTerms, termsOfToken, tokensOf } from '@codemap/core/internal'
import { expect, test } from 'vitest'

const counted = (text, start = 0, end = text.length) => {
  const triples = []
  countTerms(text, start, end, 7, triples)
  return triples
}
const byTokens = (text) => {
  const counts = new Map()
  for (const token of tokensOf(text)) counts.set(token, (counts.get(token) ?? 0) + 1)
  return [...counts].flatMap(([token, count]) => termsOfToken(token).flatMap((term) => [7, term, count]))
}

test('the terms of a text are those of its tokens, whatever was counted before', () => {
  // More than its first table holds.
  const many = Array.from({ length: 20_000 }, (_, index) => `seedPacket${index}`).join(' ')
  const text = `garden, soilDepth ${many} Gießkanne 庭園 — ${'x'.repeat(80)} $bed garden`
  expect([counted(text), counted(text)]).toEqual([byTokens(text), byTokens(text)])
})

test('a part ends where it is told to, even within a word', () => {
  expect(counted('water gardening beds', 6, 12)).toEqual(byTokens('garden'))
})
