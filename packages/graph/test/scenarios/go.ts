export default {
  imports: `
//- go.mod
module example.com/shop
//- till/till.go
package till
func Count() { ring() }
//             ^ till/bell.go#ring
//- till/bell.go
package till
func ring() {}
//- odd-folder/door.go
package door
func Knock() {}
//- tools/tools.go
package tools
func Wipe() {}
func Count() {}
//- main.go
package main
import (
    register "example.com/shop/till"
//           ^ imports till/till.go
    "example.com/shop/odd-folder"
    . "example.com/shop/tools"
)
func main() {
    register.Count()
//           ^ till/till.go#Count
    door.Knock()
//       ^ odd-folder/door.go#Knock
    Wipe()
//  ^ tools/tools.go#Wipe
}
`,

  layout: `
//- go.mod
module example.com/shop
//- api/api.go
package api
func Serve() {}
//- modules/api/go.mod
module example.com/shop/api
//- modules/api/api.go
package api
func Serve() {}
//- next/go.mod
module example.com/shop/v2
//- next/shop.go
package shop
func Open() { lock() }
//            ^ next/lock_unix.go#lock
//- next/lock_aix.go
package shop
func lock() {}
//- next/lock_other.go
//go:build !(linux || darwin)

package shop
func lock() {}
//- next/lock_unix.go
//go:build !windows && unix

package shop
func lock() {}
//- main.go
package main
import ("example.com/shop/api"; "example.com/shop/v2")
func main() {
    api.Serve()
//      ^ modules/api/api.go#Serve
    shop.Open()
//       ^ next/shop.go#Open
}
`,

  definitions: `
//- a.go
package a
type Cents int
type Till struct{ onOpen func() }
var stock = count()
//          ^ a.go#count
var hook = func() {}
func count() int { return 0 }
func run(till Till) {
    onClick := func() {}
    onClick()
//  ^ a.go#run.onClick
    hook()
//  ^ a.go#hook
    till.onOpen()
//       ^ a.go#Till.onOpen
    Cents(1).Format()
//           ^ b.go#Cents.Format
    _ = Till{onOpen: nil}
//      ^ a.go#Till
//           ^ a.go#Till.onOpen
}
//- b.go
package a
func (c Cents) Format() {}
`,

  receivers: `
//- a.go
package a
type Till struct{}
type Door struct{}
type Shop struct{ till *Till }
func (t *Till) Open() {}
func (d Door) Open() {}
func find() (*Door, error) { return nil, nil }
func (s *Shop) Run(door Door) {
    door.Open()
//       ^ a.go#Door.Open
    s.till.Open()
//         ^ a.go#Till.Open
    found, _ := find()
    found.Open()
//        ^ a.go#Door.Open
    new(Till).Open()
//            ^ a.go#Till.Open
}
`,

  containers: `
//- a.go
package a
type Job struct{}
type Other struct{}
type Jobs []*Job
type Box[T any] struct{ item T }
func (j *Job) Run() {}
func (o Other) Run() {}
func (b Box[U]) Take() U { return b.item }
func first[T any](items []T) T { return items[0] }
func work(jobs Jobs, byName map[string]Other, queue chan Job, box Box[Other]) {
    for _, job := range jobs { job.Run() }
//                                 ^ a.go#Job.Run
    byName["a"].Run()
//              ^ a.go#Other.Run
    (<-queue).Run()
//            ^ a.go#Job.Run
    first(jobs).Run()
//              ^ a.go#Job.Run
    box.Take().Run()
//             ^ a.go#Other.Run
}
`,

  callbacks: `
//- a.go
package a
import "iter"
type Job struct{}
type Other struct{}
type Maker func() Other
func (j Job) Run() {}
func (o Other) Run() {}
func each(visit func(Job), build Maker, all iter.Seq[Job]) {
    visit(Job{})
//  ^ unresolved
    build().Run()
//          ^ a.go#Other.Run
    each(func(job Job) { job.Run() }, nil, nil)
//                           ^ a.go#Job.Run
    for job := range all { job.Run() }
//                             ^ a.go#Job.Run
}
`,

  patterns: `
//- a.go
package a
type Till struct{}
type Door struct{}
func (t Till) Open() {}
func (d Door) Open() {}
func visit(thing any) {
    if till, ok := thing.(Till); ok { till.Open() }
//                                         ^ a.go#Till.Open
    switch it := thing.(type) {
    case *Door: it.Open()
//                 ^ a.go#Door.Open
    case Till: it.Open()
//                ^ a.go#Till.Open
    }
}
`,

  inheritance: `
//- a.go
package a
type Opener interface { Open(key string) error; Ring() }
type Base struct{}
type Till struct{ *Base }
//   ^ inherits a.go#Opener
//                 ^ inherits a.go#Base
type Door struct{ Base }
//   ^ none
func (b *Base) Ring() {}
//             ^ overrides a.go#Opener.Ring
func (t Till) Open(key string) error { t.Ring(); return nil }
//            ^ overrides a.go#Opener.Open
//                                       ^ a.go#Base.Ring
func (d Door) Open(code int) error { return nil }
//            ^ none
func use(thing Opener) { thing.Ring() }
//                             ^ a.go#Opener.Ring
`,

  overloads: `
//- a.go
package a
type Till struct{}
type Door struct{}
func (t Till) Open() {}
func (d Door) Open() {}
type gate = Door
func build[T any](size int, name string) T { panic(1) }
func zero[T any]() T { panic(1) }
func run(makers []func() Till, next int) {
    zero[gate]().Open()
//  ^ a.go#zero
//               ^ a.go#Door.Open
    makers[next]().Open()
//                 ^ a.go#Till.Open
    build[Till](1, "").Open()
//  ^ a.go#build
//                     ^ a.go#Till.Open
    build[*Door](1, "").Open()
//                      ^ a.go#Door.Open
}
`,

  namesakes: `
//- go.mod
module example.com/shop
//- stack/stack.go
package stack
type Color struct{}
func PushBack() {}
//- a.go
package a
import ("container/list"; "image/color"; "example.com/shop/stack")
func run(items *list.List) {
    stack.PushBack()
//        ^ stack/stack.go#PushBack
    items.PushBack(1)
//        ^ external
    _ = color.Color(nil)
//            ^ external
}
`,

  shadowing: `
//- a.go
package a
type Store struct{}
type Wrapper struct{ store Store }
func (s Store) Save() {}
func notify() {}
func (w Wrapper) Save(notify func()) {
    w.store.Save()
//          ^ a.go#Store.Save
    notify()
//  ^ unresolved
}
`,

  guesses: `
//- other/alarm.go
package other
type Alarm struct{}
func (a Alarm) Sound() {}
//- a.go
package a
import "vendor.example/pool"
type Till struct{}
type Door struct{}
func (t Till) Ring() {}
func (t Till) Shut() {}
func (d Door) Shut() {}
func poke(tills pool.Pool[Till]) {
    tills.Get().Ring()
//              ^ guessed a.go#Till.Ring
    tills.Get().Shut()
//              ^ ambiguous
    tills.Get().Sound()
//              ^ unresolved
}
`,
}
