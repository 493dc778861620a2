// A plugin for a file type that codemap does not know: state machines in lines such as
//   state idle
//     on start -> watering do garden.pump.open_valve
// Usage: codemap --plugin examples/plugin.mjs impact open_valve
export default {
  name: 'machine',
  version: '1',
  files: ['.machine'],
  read({ text }) {
    const [symbols, defines, uses] = [[], [], []]
    for (const [index, source] of text.trimEnd().split('\n').entries()) {
      const at = (name) => ({ line: index + 1, column: source.lastIndexOf(name) })
      const [, state] = /^state (\w+)/.exec(source) ?? []
      const [, next, action] = /-> (\w+)(?: do ([\w.]+))?/.exec(source) ?? []
      if (state) {
        symbols.push({ name: state, kind: 'state', signature: source, ...at(state) })
        defines.push({ space: 'state', key: state, ...at(state) })
      }
      if (!next) continue
      if (symbols.length === 0) throw Object.assign(new Error('a transition outside any state'), at(next))
      symbols.at(-1).endLine = index + 1
      uses.push({ space: 'state', key: next, ...at(next) })
      if (action) uses.push({ space: 'symbol', key: action, call: true, ...at(action) })
    }
    return { symbols, defines, uses }
  },
}
