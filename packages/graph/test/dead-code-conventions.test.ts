import { findDeadCode } from '@codemap/graph'
import { expect, test } from 'vitest'
import { graphOf } from '../../../tooling/fixture.js'

const deadIn = async (fixture) =>
  findDeadCode(await graphOf(fixture), { includePublic: true })
    .symbols.map(({ node }) => node.id.replace(/.*#/, ''))
    .sort()

test('what Python libraries find by convention is spared, and its neighbours are not', async () => {
  const dead = await deadIn(`
//- shop/models.py
from library import Model, SchemaExtension
class AuditMixin:
    def get_queryset(self): ...
class Till(AuditMixin, Model):
    class Meta:
        ordering = ['name']
    class Drawer: ...
class TillSchema(SchemaExtension): ...
class Forgotten(Model): ...
UNREAD = 1
Till()
//- shop/settings_test.py
DEBUG = True
//- shop/configuration.py
SECRET_KEY = ''
def unused(): ...
//- shop/migrations/0001_start.py
def forwards(apps): ...
`)
  expect(dead).toEqual(['Forgotten', 'Till.Drawer', 'UNREAD', 'unused'])
})

test('migrations, factories and methods behind a computed name are spared', async () => {
  const dead = await deadIn(`
//- database/migrations/2020_start.php
<?php
return new class extends Migration { public function down() {} };
//- database/factories/TillFactory.php
<?php
class TillFactory extends Factory {}
//- app/Search.php
<?php
class Search {
  public function run($name) { $this->$name(); }
  protected function filterOwner() {}
  protected function filterTitle() {}
  protected function filterDate() {}
  protected function sortByDate() {}
  public function getOwner() {}
  public function getTitle() {}
  public function getDate() {}
}
(new Search())->run('');
`)
  expect(dead).toEqual(['Search.getDate', 'Search.getOwner', 'Search.getTitle', 'Search.sortByDate'])
})

test('a method that is called through a global is spared', async () => {
  const dead = await deadIn(`
//- bus.ts
export class Bus {
  showError() {}
  hideError() {}
}
window.bus = new Bus()
//- global.d.ts
interface Window { title: string }
//- page.js
window.bus.showError()
`)
  expect(dead).toEqual(['Bus.hideError'])
})
