/** What the functions of the standard libraries do with a function, by their names. */

const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/))

/** Calls whose result holds what their receiver does, each with how many of its arguments it holds too. */
export const PASSES_ON: ReadonlyMap<string, number> = new Map(
  Object.entries({
    0: `get values items copy iter iter_mut into_iter next pop shift slice filter find at reverse clone unwrap expect
      take as_ref as_mut lock setdefault popleft get_nowait poll peek front back fetch dup recv try_recv receive toList
      removeFirst removeLast pop_front drain Dequeue Pop ToList ToArray`,
    1: `from list tuple reversed sorted enumerate Some new partial useCallback memo forwardRef debounce throttle
      requireNonNull bind move forward fromCallable array_shift array_pop array_reverse`,
    24: 'append chain concat cast of asList listOf mutableListOf arrayOf setOf mapOf mutableMapOf hashMapOf',
  }).flatMap(([count, words]) => [...wordSet(words)].map((word) => [word, Number(count)])),
)
/** Ruby's calls that make a function of their block, or of the method that they name. */
export const MAKES_FUNCTION = wordSet('lambda proc method')
/** Methods that put their arguments into their receiver. */
export const ADDS = wordSet(`push add append set insert put unshift extend push_back push_front appendleft addLast offer
  emplace emplace_back put_nowait send trySend try_send enqueue Add Enqueue Push TryAdd`)
/** Methods that pass each item of their receiver to a function. */
export const VISITS = wordSet('forEach map flatMap some every for_each each each_value reverse_each ForEach let')
/** Functions that run a function which they are given, sooner or later. */
export const RUNS = wordSet(`setTimeout setInterval setImmediate queueMicrotask nextTick requestAnimationFrame
  requestIdleCallback addEventListener then catch finally forEach map flatMap filter find findIndex some every reduce sort
  sorted toSorted for_each filter_map flat_map and_then or_else map_err unwrap_or_else spawn submit execute Thread
  call_soon call_later run_in_executor add_done_callback AfterFunc HandleFunc Do ifPresent computeIfAbsent
  addCallback addCallbacks addErrback addBoth callLater to_thread thenRun thenApply thenAccept thenCompose whenComplete
  exceptionally runAsync supplyAsync Run StartNew ContinueWith Select Where ForEach thread async pthread_create qsort
  bsearch atexit signal array_map array_filter array_walk usort compactMap sink Cron CronJob
  schedule scheduleJob add_job AddFunc`)
/** Methods that run their receiver, and functions that run their first argument. */
export const RUNS_RECEIVER = wordSet('call apply invoke Invoke __invoke')
export const RUNS_FIRST = wordSet('call_user_func call_user_func_array invoke')
/** Where functions are objects with one method, the usual names of that method. */
export const RUNS_ITSELF = /^(run|call|apply|accept|test|invoke|handle|on[A-Z]\w*)$/
/** There, the names of the types that may be functions or channels. */
export const MAY_BE_FUNCTION =
  /Runnable|Callable|Function|Consumer|Supplier|Predicate|Operator|Callback|Handler|Listener|Queue/
export const LISTENS = wordSet('on once addListener prependListener subscribe $on')
export const EMITS = wordSet('emit trigger fire publish $emit')

/** What makes a channel or a queue between threads, puts into it, and waits on it. */
export const MAKES_CHANNEL = wordSet(`channel unbounded_channel sync_channel bounded unbounded Channel CreateBounded
  CreateUnbounded BlockingCollection Queue SimpleQueue SizedQueue JoinableQueue LinkedBlockingQueue ArrayBlockingQueue
  PriorityBlockingQueue LinkedBlockingDeque SynchronousQueue`)
export const SENDS = wordSet(
  'send try_send blocking_send trySend put put_nowait offer add push Add WriteAsync TryWrite',
)
export const RECEIVES =
  wordSet(`recv try_recv recv_timeout blocking_recv receive tryReceive consumeEach get get_nowait take
  poll pop Take GetConsumingEnumerable ReadAsync ReadAllAsync TryRead`)
