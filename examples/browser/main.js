// Opens a folder as files in memory, and maps or explores it, all in the page.
import { loadTokenizer } from '@codemap/disclose'
import { decodeSource } from '@codemap/extract'
import { openFiles } from '@codemap/sdk/memory'

const form = document.querySelector('form')
const [status, map] = [document.querySelector('[role=status]'), document.querySelector('pre')]
const [folder, query, budget] = ['folder', 'query', 'budget'].map((name) => form[name])

/** A promise, so that input that comes while a folder is read waits for it. */
let reading

async function read(chosen) {
  const files = []
  for (const file of chosen) {
    const path = file.webkitRelativePath.replace(/^[^/]*\//, '')
    if (file.size > 4_000_000 || /(^|\/)(node_modules|\.git)\//.test(path)) continue
    const text = decodeSource(new Uint8Array(await file.arrayBuffer()))
    if (text !== undefined) files.push({ path, text })
  }
  return openFiles(files, { locateGrammar: (name) => new URL(`grammars/${name}`, import.meta.url).href })
}

async function show() {
  const [repo, countTokens] = await Promise.all([reading, loadTokenizer()])
  const [question, size] = [query.value.trim(), { budget: budget.valueAsNumber, countTokens }]
  const { text, tokens } = await (question ? repo.explore(question, size) : repo.map(size))
  const notes = repo.diagnostics.slice(0, 3).map(({ file, message }) => ` ${file}: ${message}.`)
  map.textContent = text
  status.textContent = `${tokens} tokens for ${repo.graph.files().length} files.${notes.join('')}`
}

form.addEventListener('submit', (event) => event.preventDefault())
form.addEventListener('input', ({ target }) => {
  if (target === folder) {
    status.textContent = 'Reading…'
    reading = read([...folder.files])
  }
  if (!reading) return
  show().catch((error) => {
    map.textContent = ''
    status.textContent = error.message
  })
})
