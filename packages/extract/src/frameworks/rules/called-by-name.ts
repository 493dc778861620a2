/** Frameworks that find a method by its name alone, so that it may be private and override nothing. */
import { isString } from '../paths.js'
import type { Framework, Reader } from '../reader.js'
import { wordOf } from '../syntax.js'

const UNITY_MESSAGE = new RegExp(
  `^(Awake|Start|(Fixed|Late)?Update|Reset|CreateGUI|On(${[
    'Enable|Disable|Destroy|Validate|\\w*GUI|DrawGizmos(Selected)?|(Collision|Trigger)(Enter|Stay|Exit)(2D)?|Mouse[A-Z]\\w+',
    'Application(Focus|Pause|Quit)|Became(In)?[vV]isible|Animator(IK|Move)|Particle[A-Z]\\w+|JointBreak(2D)?',
    'Pre(Cull|Render)|PostRender|Render(Image|Object)|WillRenderObject|ControllerColliderHit|AudioFilterRead',
    '\\w*Transform\\w+Changed?|(Lost)?Focus|(Hierarchy|Project|Selection)Change|InspectorUpdate|(Pre|Post)process\\w+',
  ].join('|')}))$`,
)
const TAKES_A_METHOD = /^(Invoke|InvokeRepeating|StartCoroutine|(Send|Broadcast)Message(Upwards)?)$/

/** Unity's messages, and the methods that a script names in a string. */
export const unity: Framework = {
  languages: ['csharp'],
  sign: /\bUnity(Engine|Editor)\b|\bMonoBehaviour\b/,
  call({ name, args, token }, at) {
    if (!TAKES_A_METHOD.test(name) || !isString(args[0])) return undefined
    const [member, owner] = [wordOf(args[0]), at.ownerAt(token.start)]
    const type = owner > 0 ? at.parentOf(owner) : 0
    const place = at.file.symbols.findIndex((each) => each.name === member && each.parent === type - 1) + 1
    if (place === 0) return undefined
    at.notes.handlers.push(`n${place}`)
    at.notes.posts.push({ site: at.referenceAt(token), owner, via: 'hook', target: `n${type}`, member })
    return undefined
  },
  finish: (at) => markInSubclasses(UNITY_MESSAGE, at),
}

/** The events of a Web Forms page, and of `Global.asax`. */
export const webForms: Framework = {
  languages: ['csharp'],
  sign: /\bvoid (Page|Application|Session)_[A-Z]/,
  finish: (at) => markInSubclasses(/^(Page|Application|Session)_[A-Z]\w+$/, at),
}

/** The framework's class may be any number of bases away, in other files, so any base will do. */
function markInSubclasses(names: RegExp, at: Reader): void {
  const { symbols, references } = at.file
  const heirs = new Set(references.flatMap(({ kind, owner }) => (kind === 'inherit' ? owner : [])))
  for (const [index, { name, kind, parent = -1 }] of symbols.entries()) {
    const mayInherit = heirs.has(parent) || /\bpartial\b/.test(symbols[parent]?.signature ?? '')
    if (kind === 'method' && mayInherit && names.test(name)) at.notes.handlers.push(`n${index + 1}`)
  }
}
