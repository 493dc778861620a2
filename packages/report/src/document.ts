import { createHash } from 'node:crypto'
import { gzipSync } from 'node:zlib'
import type { PageData } from './page-data.js'

/** Set by the build to the bundled code and the style sheet in `page/`. */
declare const REPORT_PAGE_SCRIPT: string
declare const REPORT_PAGE_STYLE: string

/** Data of more characters than this is compressed. Below it, a page can still be searched as a text file. */
const PLAIN_UP_TO = 2_000_000

/**
 * Text from the repository is only ever in the data, where no `<` is left, and the page's code sets it as text. The
 * policy lets no other script run, and lets nothing be loaded.
 */
export function documentOf(title: string, data: PageData): string {
  const json = JSON.stringify(data)
  const [type, content] =
    json.length > PLAIN_UP_TO
      ? ['application/gzip', gzipSync(json).toString('base64')]
      : ['application/json', json.replaceAll('<', '\\u003c')]
  const script = REPORT_PAGE_SCRIPT
  const hash = createHash('sha256').update(script).digest('base64')
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</title>
<style>${REPORT_PAGE_STYLE}</style>
</head>
<body>
<noscript>This page needs JavaScript. <code>codemap report</code> prints its findings as text.</noscript>
<script id="data" type="${type}">${content}</script>
<script>${script}</script>
</body>
</html>
`
}
