/** The routes that a YAML file lists with the full names of their controllers, as in Symfony and Drupal. */
import { listsRoutes, type TextFacts } from '@codemap/core/internal'
import { TextSection } from '../records/records.js'
import { decodeJson } from '../records/sections.js'
import { servedBy } from './class-views.js'
import type { FoundRoute } from './find-routes.js'
import type { NotedFiles } from './noted-files.js'
import { joinPaths } from './routers.js'

/** One whose controller is a library's, or is named as a service, is left out. */
export function listedRoutes(all: NotedFiles): FoundRoute[] {
  return all.files.texts.flatMap(({ path: file, text: { sections } }) => {
    if (!listsRoutes(file) || sections.isEmpty(TextSection.keys)) return []
    const { defines } = decodeJson<Pick<TextFacts, 'defines'>>(sections.read(TextSection.keys))
    return defines.flatMap(({ space, key, line }): FoundRoute[] => {
      const [method, path, name, controller = ''] = key.split(' ')
      const [className, member = '__invoke'] = controller.split('::')
      const type = space === 'route' ? classNamed(className, all) : undefined
      if (type === undefined) return []
      const served = servedBy(type, all.memberOf(type, member), all)
      const route = { method, path: joinPaths(path) || '/', name, framework: 'symfony', ...served }
      return [{ ...route, owner: served.handler, site: -1, file, line }]
    })
  })
}

/** An autoloader needs a class to be in a file of its name. */
function classNamed(fullName: string, all: NotedFiles): number | undefined {
  const parts = fullName.split('\\').filter(Boolean)
  const name = parts.pop()
  const rank = all.files.sources.findIndex(
    ({ path, role, facts }) =>
      role !== 'test' && `/${path}`.endsWith(`/${name}.php`) && facts.header.layout?.namespace === parts.join('.'),
  )
  return rank < 0 ? undefined : all.at(rank).childOf(all.files.starts[rank], name as string)
}
