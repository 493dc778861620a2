export type { HistoryOptions } from './history-options.js'
export { indexHistory } from './index-history.js'
export { type MineOptions, mineCoChange } from './mine-co-change.js'
export { type MinedRule, mineRules, type RuleOptions } from './mine-rules.js'
