export { buildHtmlReport, type HtmlReportOptions } from './html-report.js'
export { buildReport, type Report, type ReportOptions } from './report.js'
export type { ReportedRepo } from './reported-repo.js'
