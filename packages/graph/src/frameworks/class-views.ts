/** The routes of a class that serves several: the views of Django and Flask, and the view sets of Django REST framework. */
import type { RouteNote } from '@codemap/core/internal'
import type { NotedFiles } from './noted-files.js'

/** A method, what follows in the path, the members that may serve it, and the library's classes that do. */
type Action = [method: string, suffix: string, members: string, bases: RegExp]

const ACTIONS: Record<NonNullable<RouteNote['view']>, Action[]> = {
  methods: [
    [
      'GET',
      '',
      'get list retrieve',
      /(List|Retrieve)\w*APIView|^(Template|Redirect|List|Detail|Form|Create|Update|Delete|Login|\w*Archive\w*)View$/,
    ],
    ['POST', '', 'post create form_valid', /CreateAPIView|^(Form|Create|Update|Delete|Login|Logout)View$/],
    ['PUT', '', 'put update', /Update\w*APIView/],
    ['PATCH', '', 'patch partial_update update', /Update\w*APIView/],
    ['DELETE', '', 'delete destroy', /DestroyAPIView|^DeleteView$/],
  ],
  actions: [
    ['GET', '', 'list', /ModelViewSet|ListModelMixin/],
    ['POST', '', 'create', /^ModelViewSet|CreateModelMixin/],
    ['GET', '<pk>', 'retrieve', /ModelViewSet|RetrieveModelMixin/],
    ['PUT', '<pk>', 'update', /^ModelViewSet|UpdateModelMixin/],
    ['PATCH', '<pk>', 'partial_update update', /^ModelViewSet|UpdateModelMixin/],
    ['DELETE', '<pk>', 'destroy', /^ModelViewSet|DestroyModelMixin/],
  ],
}

/** A class's own method is the handler. If it inherits the method, the class is, since many others share that method. */
export function servedBy(
  type: number,
  member: number | undefined,
  all: NotedFiles,
): { handler: number; inherited?: number } {
  if (member === undefined) return { handler: type }
  return all.parentOf(member) === type ? { handler: member } : { handler: type, inherited: member }
}

/** The name that a view set's routes start with, unless it is given one: that of its query set's model. */
export function modelOf(type: number | undefined, all: NotedFiles): string {
  const field = type === undefined ? undefined : all.memberOf(type, 'queryset')
  const names = field === undefined ? [] : all.referencesOf(field).map(({ name }) => name)
  return names.find((name) => /^[A-Z]/.test(name))?.toLowerCase() ?? 'model'
}

/** `undefined` if nothing is known of what the class serves. */
export function actionsOf(
  { view = 'methods', methods, name }: RouteNote,
  type: number,
  all: NotedFiles,
): { method: string; suffix: string; name?: string; handler: number; inherited?: number }[] | undefined {
  const bases = all.baseNamesOf(type)
  const found = ACTIONS[view].flatMap(([method, suffix, names, supplies]) => {
    const members = names.split(' ').map((member) => all.memberOf(type, member))
    // The first member answers by itself. The others are called by the library's class, if it is there.
    const exists = members[0] !== undefined || bases.some((base) => supplies.test(base))
    const served = servedBy(
      type,
      members.find((member) => member !== undefined),
      all,
    )
    const own = view === 'actions' ? (suffix ? 'detail' : 'list') : name
    return exists && (methods.length === 0 || methods.includes(method)) ? { method, suffix, name: own, ...served } : []
  })
  return found.length > 0 || view === 'actions' ? found : undefined
}
