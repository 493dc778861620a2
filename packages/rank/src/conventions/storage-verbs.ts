/** How ORMs and repositories name their methods. */

/** The id of a method of a class that stands for a table. */
export const STORES = /(repo|repository|dao|mapper)\.\w+(\(.*\))?$/i
export const READS =
  /^(find|select|query|fetch|load|list|get|read|filter|where|first|single|all|tolist|scalar|paginate)/i
export const WRITES =
  /^(save|insert|create|add|store|persist|upsert|update|delete|remove|destroy|exec|commit|attach|detach|sync)/i
const UPDATES = /^(save|update|upsert|persist)/i
/** The calls that each HTTP method asks for. */
export const VERBS: Record<string, RegExp> = {
  GET: READS,
  POST: /^(save|insert|create|add|store|persist|attach)/i,
  PUT: UPDATES,
  PATCH: UPDATES,
  DELETE: /^(soft)?(delete|remove|destroy|detach)/i,
}
