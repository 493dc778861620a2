/**
 * Scripts that Python and Ruby load at startup, and that note each call from a file under `CODEMAP_TRACE_ROOT` whose line
 * names the callee. At exit they add rows to the file `CODEMAP_TRACE_OUT`: the caller's path and line, the name, and the
 * callee's path and line. A callee that is not written in the language has no path.
 *
 * @module
 */

export const PYTHON_TRACER = String.raw`
import atexit, inspect, linecache, os, re, sys, threading

root = os.environ["CODEMAP_TRACE_ROOT"] + os.sep
calls = set()

def note(frame, event, builtin):
    if event == "call":
        caller, code = frame.f_back, frame.f_code
        if caller and caller.f_code.co_filename.startswith(root) and code.co_flags & inspect.CO_OPTIMIZED:
            calls.add((caller.f_code.co_filename, caller.f_lineno or 0, code.co_name, code.co_filename, code.co_firstlineno))
    elif event == "c_call" and frame.f_code.co_filename.startswith(root):
        calls.add((frame.f_code.co_filename, frame.f_lineno or 0, builtin.__name__, "", 0))

@atexit.register
def write():
    sys.setprofile(None)
    with open(os.environ["CODEMAP_TRACE_OUT"], "a", encoding="utf-8") as out:
        for row in list(calls):
            path, line, name = row[:3]
            if not name.startswith("__") and re.search(r"\b" + re.escape(name) + r"\(", linecache.getline(path, line)):
                print(*row, sep="\t", file=out)

threading.setprofile(note)
sys.setprofile(note)
`

export const RUBY_TRACER = String.raw`
root = ENV.fetch("CODEMAP_TRACE_ROOT") + "/"
calls = {}
tracer = TracePoint.new(:call, :c_call) do |point|
  from = point.event == :call ? caller_locations(2, 1)&.first : point
  if from&.path&.start_with?(root) && point.callee_id == point.method_id
    calls[[from.path, from.lineno, point.method_id, point.defined_class.__id__]] ||= point.defined_class
  end
end

at_exit do
  tracer.disable
  texts = Hash.new { |known, path| known[path] = File.readlines(path) }
  File.open(ENV.fetch("CODEMAP_TRACE_OUT"), "a") do |out|
    calls.each do |(path, line, name), owner|
      next unless name.match?(/\A[a-z_]\w*[?!]?\z/) && !%i[new initialize].include?(name)
      next unless texts[path][line - 1]&.scrub&.match?(/(?<![\w@:$])(?<!def )#{Regexp.escape(name)}(?![\w?!:])/)
      defined = (owner.instance_method(name).source_location rescue next) || ["", 0]
      out.puts [path, line, name, *defined.first(2)].join("\t")
    end
  end
end
tracer.enable
`
