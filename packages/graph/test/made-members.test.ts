import { findNode } from '@codemap/graph'
import { describe, expect, test } from 'vitest'
import { check, graphOf } from '../../../tooling/fixture.js'

const ENGINE = `
//- p/Engine.java
package p;
public class Engine { public void start() {} }
class Clock { public void start() {} }
`

describe('Lombok', () => {
  test('an accessor stands for its field, unless it is written out or switched off', () =>
    check(`${ENGINE}
//- p/Car.java
package p;
import lombok.*;
@Data @Slf4j
public class Car {
  private Engine engine;
  private boolean isParked;
  private Engine spare;
  @Getter(AccessLevel.NONE) private Engine secret;
  @Accessors(fluent = true) private Engine motor;
  public Engine getSpare() { return spare; }
  void drive(Car car) {
    car.getEngine().start();
//      ^ p/Car.java#Car.engine
//                  ^ p/Engine.java#Engine.start
    car.setParked(car.isParked());
//      ^ p/Car.java#Car.isParked
//                    ^ p/Car.java#Car.isParked
    car.getSpare();
//      ^ p/Car.java#Car.getSpare
    car.getSecret();
//      ^ unresolved
    val motor = car.motor(null).motor();
    motor.start();
//        ^ p/Engine.java#Engine.start
    log.start();
//      ^ external
  }
}
`))

  test('builders and constructors lead to the class', () =>
    check(`${ENGINE}
//- p/Vehicle.java
package p;
@lombok.experimental.SuperBuilder @lombok.Getter
public class Vehicle { Engine engine; }
//- p/Van.java
package p;
import lombok.*;
@SuperBuilder(toBuilder = true) @NoArgsConstructor @AllArgsConstructor(staticName = "of")
public class Van extends Vehicle {
  @Singular List<Engine> batteries;
  Van(int seats) {}
  void make() {
    Van.builder().battery(null).engine(null).build().toBuilder();
//                ^ p/Van.java#Van.batteries
//                              ^ p/Vehicle.java#Vehicle.engine
//                                           ^ p/Van.java#Van
//                                                   ^ p/Van.java#Van
    Van.of(null).getEngine().start();
//                           ^ p/Engine.java#Engine.start
    new Van();
//      ^ p/Van.java#Van
  }
}
`))

  test("another library's annotation of the same name makes nothing", () =>
    check(`${ENGINE}
//- p/Car.java
package p;
import other.Data;
@Data class Car { Engine engine; void drive() { this.getEngine(); } }
//                                                   ^ unresolved
`))
})

test('calling an object calls the method that makes it callable', () =>
  check(`
//- a.kt
class Load {
    operator fun invoke(id: Int) = ""
}
class Model(val load: Load) {
    fun held() = load(1)
//               ^ a.kt#Load.invoke & a.kt#Model.load
    fun given(other: Load) = other(1)
//                           ^ a.kt#Load.invoke
    fun single() = Save(1)
//                 ^ a.kt#Save.invoke
}
object Save {
    operator fun invoke(id: Int) = ""
}
//- a.py
class Load:
    def __call__(self): pass
def run(load: Load):
    load()
#   ^ a.py#Load.__call__
start = run
def main():
    start(Load())
#   ^ a.py#run & a.py#start
//- a.swift
struct Load { func callAsFunction() {} }
func run(load: Load) { load() }
//                     ^ a.swift#Load.callAsFunction
//- a.cpp
struct Load { void operator()() {} };
void run(Load load) { load(); }
//                    ^ a.cpp#Load.operator()
//- a.php
<?php
class Load { function __invoke() {} }
function run(Load $load) { $load(); }
//                         ^ a.php#Load.__invoke
`))

test("`call` and `apply` call a function, and give its result, but an object's own `call` is a method", async () => {
  const fixture = `
//- a.js
class Till { open() {} }
class Line { call() {} }
const line = new Line()
function make() { return new Till() }
function called() { make.call(null).open() }
//                                  ^ a.js#Till.open
function applied() { make.apply(null, []) }
function dialled() { line.call() }
//                        ^ a.js#Line.call
`
  await check(fixture)
  const calls = [...(await graphOf(fixture)).edges()].filter(({ kind }) => kind === 'invokes')
  const callersOf = (id) => calls.filter(({ to }) => to === id).map(({ from }) => from)
  expect(callersOf('a.js#make').sort()).toEqual(['a.js#applied', 'a.js#called'])
  expect(callersOf('a.js#line')).toEqual([])
})

test("a Go defined type has its base's fields and what those embed, but not its methods", () =>
  check(`
//- a.go
package a
type Lock struct{}
func (Lock) Open() {}
type Till struct { Lock; drawer Lock }
func (Till) Open() {}
func (Till) Ring() {}
type Ringer interface { Ring() }
type Copy Till
func (Copy) Shut() {}
type Bell Ringer
func run(c Copy, b Bell) {
  c.Open()
//  ^ a.go#Lock.Open
  c.drawer.Open()
//         ^ a.go#Lock.Open
  c.Ring()
//  ^ unresolved
  b.Ring()
//  ^ a.go#Ringer.Ring
}
`))

test('the variance of a TypeScript type parameter is no syntax error', () =>
  check(`
//- a.ts
class Till { open() {} }
interface Pipe<in A, out B extends Till, in out C = Till> { take(): B }
function run(pipe: Pipe<string, Till>, out: string[]) {
  for (const key in out) pipe.take().open()
//                                   ^ a.ts#Till.open
}
`))

test('a Ruby constant is found by the name that it is declared with', async () => {
  const graph = await graphOf(`
//- admin.rb
module Shop
  class Admin::Rota; def assign; end; end
end
//- staff.rb
class Staff::Rota; def assign; end; end
`)
  expect(findNode(graph, 'Admin::Rota').id).toBe('admin.rb#Shop.Rota')
  expect(findNode(graph, '::Shop::Admin::Rota').id).toBe('admin.rb#Shop.Rota')
  expect(findNode(graph, 'Staff::Rota#assign').id).toBe('staff.rb#Rota.assign')
  expect(() => findNode(graph, 'Guest::Rota')).toThrow('was not found')
})
