/** Files that a change is not expected to edit by hand. */
import { remembered } from '@codemap/core/internal'

export const LOCK_FILE = /(^|\/)([^/]*[.-]lock(\.\w+)?|go\.sum)$/i
/** Tools or translators keep them up. */
const KEPT_ELSEWHERE = [
  LOCK_FILE,
  /(^|\/)(change(log|s)[^/]*|history|news)\.(md|rst|txt|adoc)$|(^|\/)(CHANGE(LOG|S)|HISTORY|NEWS)$|(^|\/)release[-_]?notes\/|\.(svg|map|min\.\w+)$/i,
  /(^|\/)(locales?|langs?|i18n|l10n|translations?|localization)\/(.*\/)?(?!en([-_]US)?[./])[a-z]{2,3}([-_@][A-Za-z]{2,8}){0,2}(\/|\.\w+$)(?!(.*\/)?en([-_]US)?[./])/,
]
const OF_THE_PAST = [
  /(^|\/)\d{4}-\d\d-\d\d[^/]*$/,
  /(^|\/)(migrations?|migrate|alembic\/versions|\w+_migrations)\/(.*\/)?[vV]?\d[^/]*$/,
]

export const isKeptElsewhere = remembered((path: string) => KEPT_ELSEWHERE.some((pattern) => pattern.test(path)))

/** It is not kept up elsewhere, and is no record of the past, as a dated post or a migration is. */
export const isEditable = remembered(
  (path: string) => !isKeptElsewhere(path) && !OF_THE_PAST.some((pattern) => pattern.test(path)),
)
