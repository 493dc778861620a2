/** The calls that hand work to a job, a queue, a signal or a hook, judged by their shape. The graph keeps those that lead somewhere. */
import type { Cell, PostNote } from '@codemap/core/internal'
import type { SyntaxNode } from '../../syntax/syntax-node.js'
import { isString } from '../paths.js'
import type { Reader } from '../reader.js'
import { channelOf } from '../rules/listeners.js'
import { endOf } from '../rules/procedures.js'
import { type Call, callOf, entriesOf, itemsOf, tokenOf, wordOf } from '../syntax.js'

export const MAY_POST =
  /\b(perform_(later|async|in|at|now|bulk)|deliver_(later|now))\b|\.enqueue\b|->notify(Now)?\(|\b(Mail|Notification)::|\b(delay(_on_commit)?|apply_async|enqueue\w*|schedule|add_task|async_task|send_task|send_robust|do_action|apply_filters)\(|::(dispatch|chain|batch|job)|\b(dispatch\w*|event)\(\(?new |[qQ]ueue(\(\))?\s*\.add|\.send\((sender|\n|self|cls|[A-Z])/

/** The job is what the method is called on: `water.delay(bed)`, `Water::dispatch($bed)`, `new Water().schedule()`. */
const STARTS_ITSELF =
  /^(delay(_on_commit)?|apply_async|si?|perform_(later|async|in|at|now|bulk)|enqueue(_once)?|dispatch(Sync|Now|If|Unless|AfterResponse)?|schedule)$/
/** The job is an argument: `queue.enqueue(water)`, `dispatch(new Water($bed))`. */
const STARTS_ANOTHER = /^(enqueue(_call|_at|_in|_job)?|add_task|async_task|send_task|dispatch(_sync)?|event)$/
/** These set a job's options, and give back something that starts it. */
const CONFIGURES = /^(new|set|with|using|options)$/
/** The methods by which Laravel delivers a notification or a mail. */
const DELIVERS = ['toMail', 'toDatabase', 'toArray', 'toBroadcast', 'build', 'content']

/** `held` gives what a local variable holds. */
export function notePosts(call: Call, at: Reader, held: (node: SyntaxNode) => SyntaxNode): void {
  const { name, args, named, receiver, token } = call
  const post = (via: PostNote['via'], target: Cell | undefined, terms: Partial<PostNote> = {}): void => {
    if (target)
      at.notes.posts.push({ site: at.referenceAt(token), owner: at.ownerAt(token.start), via, target, ...terms })
  }
  const { language } = at.file
  const holder = callOf(receiver)?.name ?? tokenOf(receiver)?.text ?? ''
  // A task may be a function. The result of a function is no job, unless that function is a class.
  const jobIn = (node: SyntaxNode | undefined): Cell | undefined =>
    /^[a-z_]/.test(callOf(node)?.name ?? '') ? undefined : channelOf(node, at)
  const subject = STARTS_ITSELF.test(name)
    ? subjectOf(receiver && language !== 'python' ? held(receiver) : receiver)
    : undefined
  if (subject && (language === 'python' || /^[A-Z]/.test(endOf(subject)))) post('job', jobIn(subject))
  const isMailed = /^(send(Now)?|queue|later)$/.test(name) && /^\\?(Mail|Notification)\b/.test(receiver?.text ?? '')
  if (language === 'php' && args.length > 0 && (isMailed || /^notify(Now)?$/.test(name))) {
    const made = held(args[args.length - 1])
    for (const member of made.type === 'object_creation_expression' ? DELIVERS : [])
      post('job', jobIn(made), { member })
  }
  if (/^deliver_(later|now)$/.test(name))
    post('job', channelOf(subjectOf(callOf(receiver)?.receiver), at), { member: holder })
  // A store's `dispatch` takes an action and not a job.
  if (STARTS_ANOTHER.test(name) && (language === 'php' || !/^(dispatch|event)/.test(name))) {
    const job = named.get('func') ?? args[/_(at|in)$/.test(name) ? 1 : 0]
    const [, module, member] = (isString(job) && /^([\w.]+)\.(\w+)$/.exec(wordOf(job))) || []
    if (module) post('job', `m${module.replaceAll('.', '/')}`, { member })
    post('job', jobIn(job))
  } else if (/^(chain|batch|job)$/.test(name) && /^(Bus|\$?[sS]chedule)$/.test(holder)) {
    for (const job of itemsOf(args[0])) post('job', jobIn(job))
  } else if (/^add(Bulk)?$/.test(name) && /queue/i.test(holder)) {
    const job = entriesOf(args[0]).get('name') ?? args[0]
    post('job', channelOf(receiver, at), { topic: isString(job) ? channelOf(job, at) : undefined })
    // A queue of many kinds of job names the class of each.
    if (isString(job) && /^([A-Z][a-z]+){2,6}$/.test(wordOf(job))) post('job', `m${wordOf(job)}`)
  } else if (/^a?send(_robust)?$/.test(name) && language === 'python')
    post('signal', channelOf(receiver, at), { topic: channelOf(named.get('sender') ?? args[0], at) })
  else if (/^emit(Async)?$/.test(name) && /emitter|events|bus/i.test(holder)) post('signal', channelOf(args[0], at))
  else if (/^(do_action|apply_filters)$/.test(name)) post('hook', channelOf(args[0], at))
}

function subjectOf(receiver: SyntaxNode | undefined): SyntaxNode | undefined {
  const call = callOf(receiver)
  return call && CONFIGURES.test(call.name) ? subjectOf(call.receiver) : receiver
}
