export type { HistoryOptions } from './history-options.js'
export { type MineOptions, mineCoChange } from './mine-co-change.js'
