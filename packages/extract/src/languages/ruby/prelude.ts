/** A query gives a record, or a relation, which is both its model's class and an array. */
const ACTIVE_RECORD = `class ActiveRecordModel
${'find find_by find_by! find_or_create_by find_or_create_by! find_or_initialize_by first first! last take sole create create! build'.replace(/\S+/g, 'def self.$&() new end;')}
${'all where not or order reorder limit offset includes preload eager_load joins left_joins distinct unscoped none lock'.replace(/\S+/g, 'def self.$&() self || [new] end;')}
def self.find_each() yield new end
def reload() self end
end
`

/** Ruby has no types to declare. These names are listed so that a call of one is never guessed to be the repository's. */
export const prelude = Object.entries({
  Object: `class dup clone freeze frozen? hash inspect to_s nil? is_a? kind_of? instance_of? respond_to? send public_send method
    tap then puts print raise require format lambda proc loop name new call`,
  String: `size length empty? include? start_with? end_with? sub gsub split strip downcase upcase match match? to_i to_sym chomp
    encode read write close rewind`,
  Array: `each each_with_index map flat_map select reject find any? all? inject reduce first last push pop shift unshift concat
    join sort sort_by uniq compact flatten reverse count index to_a clear insert`,
  Hash: 'fetch keys values key? merge merge! update delete each_pair to_h dig slice replace store',
})
  .map(([type, names]) => `class ${type}\n${names.replace(/\S+/g, 'def $&() end;')}\nend\n`)
  .join('')
  .concat(ACTIVE_RECORD)
