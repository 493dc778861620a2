import type { FileRole } from '@codemap/core'

const ROLES: [FileRole, RegExp][] = [
  [
    'vendored',
    /(^|\/)(vendor|vendored|_vendor|(third|3rd)[_-]?party|Third[_-]?Party|Pods|Carthage|node_modules|site-packages|\.yarn)\//,
  ],
  // A library in a folder that is served as it is.
  ['vendored', /(^|\/)(public|static|wwwroot|webroot|htdocs)\/([^/]+\/)?(libs?|libraries|vendors)\/[^/]+\//],
  ['generated', /(^|\/)(generated|__generated__|dist)\/|[._-](generated|gen|min|bundle|pb|pb2|pb2_grpc)\.\w+$/],
  [
    'test',
    /(^|\/)(tests?|__tests__|__mocks__|__fixtures__|testdata|fixtures|e2e|testFixtures|\w+Test|tests?-[\w-]+|[\w-]+[-_]tests)\/|^(testing|spec)\//,
  ],
  ['test', /[._-](test|spec)\.\w+$|(^|\/)(test_[^/]*\.py|conftest\.py|tests?\.(py|rs)|setupTests\.\w+)$/],
  [
    'test',
    /(^|\/)([\w. -]*[a-z.])?(Tests|Specs)\/|\.Test\/|(^|\/)(spec_helper\.rb|test_?util\w*\.(h|c|cc|cpp)|tests?\.(c|cc|cpp))$/,
  ],
  ['test', /(_(unit_?)?tests?|(^|\/)test_[^/]*)\.(c|cc|cpp|cxx)$/],
  [
    'example',
    /(^|\/)([\w ]+ Examples?|[eE]xamples?|[dD]emos?|[sS]amples?|benches|benchmarks?|docs?|dev-docs)\/|\.(stories|bench)\.\w+$/,
  ],
]

/** What a file is for, judged by its path and by whether it says that a tool wrote it. */
export function roleOf(path: string, generated = false): FileRole {
  // Below a JVM source root the folders are a package name, in which `example` or `samples` means nothing.
  const telling = path.replace(/(^|\/)(src\/main)\/.*\/(?=[^/]+$)/, '$1$2/')
  const role = ROLES.find(([, pattern]) => pattern.test(telling))?.[0] ?? 'source'
  return generated && role === 'source' ? 'generated' : role
}
