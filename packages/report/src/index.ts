export { buildHtmlReport, type HtmlReportOptions } from './html-report.js'
export { buildReport, type Report, type ReportOptions } from './report.js'
