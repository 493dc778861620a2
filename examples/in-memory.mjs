// Explores and searches files that are only in memory, as an editor's unsaved buffers are.
// Usage: node examples/in-memory.mjs
import { openFiles } from '@codemap/sdk/memory'

const repo = await openFiles([
  { path: 'shop.py', text: 'from till import charge\n\ndef sell(order):\n    charge(order.unit_price)\n' },
  { path: 'till.py', text: 'def charge(amount):\n    record(amount)\n\ndef record(amount):\n    print(amount)\n' },
  { path: 'templates/order.html', text: '<p>{{ order.unit_price }}</p>\n' },
  { path: 'schema.sql', text: 'CREATE TABLE orders (\n  unit_price integer\n);\n' },
])

console.log((await repo.explore('sell record')).text)
console.log((await repo.search('unitPrice')).text)
