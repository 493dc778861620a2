/** Each is a fixture, and all the edges to its jobs and listeners. */
export const WORKERS = {
  'Celery, RQ and background tasks': [
    `
//- garden/tasks.py
@shared_task
def water(): ...
@app.task(name='garden-weeding')
def weed(): ...
def prune(): ...
def mulch(): ...
//- garden/views.py
from garden.tasks import mulch, water
def soon(): water.delay(1)
def named(): app.send_task('garden-weeding')
def dotted(): queue.enqueue('garden.tasks.prune')
def after(tasks): tasks.add_task(mulch)
`,
    `soon -> water (job)
    named -> weed (job)
    dotted -> prune (job)
    after -> mulch (job)`,
  ],
  "Django's signals": [
    `
//- models.py
from django.db.models.signals import post_save
harvested = Signal()
class Bed:
    def save(self): ...
    def harvest(self): harvested.send(sender=Bed)
class Tree: ...
@receiver(harvested)
def weigh(): ...
@receiver(harvested, sender=Tree)
def press(): ...
def audit(): ...
post_save.connect(audit, sender=Bed)
`,
    `Bed.harvest -> weigh (signal)
    Bed.save -> audit (signal)`,
  ],
  "Active Job, Sidekiq, mailers and a model's callbacks": [
    `
//- garden.rb
class WaterJob < ApplicationJob
  def perform; end
end
class Notices
  def ripe; end
end
class Bed < ApplicationRecord
  after_save :announce
  def soon
    WaterJob.set(wait: 5).perform_later(self)
  end
  def announce
    Notices.ripe.deliver_later
  end
  def later
    job = WaterJob.new(self)
    job.enqueue
  end
end
`,
    `Bed -> Bed.announce (hook)
    Bed.soon -> WaterJob.perform (job)
    Bed.announce -> Notices.ripe (job)
    Bed.later -> WaterJob.perform (job)`,
  ],
  "Laravel's jobs and listeners, and WordPress's hooks": [
    `
//- Garden.php
<?php
namespace App\\Listeners;
class Harvested { function __construct() {} }
class Weigh { function handle(Harvested $event) {} }
class Water { function handle() {} }
function harvest() { event(new Harvested()); }
function soon() { Water::dispatch(1); }
function inTurn() { Bus::chain([new Water()])->dispatch(); }
class Ripe { function __construct() {} function toMail() {} }
class Invoice { function build() {} }
function tell($user) { $user->notify(new Ripe()); }
function bill($user, $client) { $mail = new Invoice(); Mail::to($user)->send($mail); $client->send(new Ripe()); }
//- plugin.php
<?php
add_action('garden_open', 'unlock');
function unlock() {}
function open() { do_action('garden_open'); }
`,
    `harvest -> Weigh.handle (signal)
    soon -> Water.handle (job)
    inTurn -> Water.handle (job)
    tell -> Ripe.toMail (job)
    bill -> Invoice.build (job)
    open -> unlock (hook)`,
  ],
  "a write in Django, and the receivers of its model's signals": [
    `
//- models.py
class Bed(Model): ...
class Tree(Model): ...
@receiver(post_save, sender=Bed)
def audit(): ...
@receiver(post_delete, sender=Bed)
def mourn(): ...
@receiver(post_save)
def log(): ...
//- views.py
def add(): Bed.objects.create(name='a')
def edit(form): form.save()
def drop(bed): bed.delete()
def rename(): Bed.objects.filter().update(name='b')
def draw(image, path): image.save(path)
def fell(tree): tree.delete()
`,
    `Bed -> audit (signal)
    Bed -> mourn (signal)
    add -> audit (signal)
    add -> log (signal)
    edit -> log (signal)
    drop -> mourn (signal)`,
  ],
  'a write in Rails, and the callbacks for that kind of write': [
    `
//- bed.rb
class Bed < ApplicationRecord
  after_create :announce
  after_commit :mourn, on: :destroy
  def announce; end
  def mourn; end
end
//- beds_controller.rb
class BedsController
  def create
    @garden.beds.create!(params)
  end
  def update
    @bed.update(params)
  end
  def destroy
    @bed.destroy
  end
end
`,
    `Bed -> Bed.announce (hook)
    Bed -> Bed.mourn (hook)
    BedsController.create -> Bed.announce (hook)
    BedsController.destroy -> Bed.mourn (hook)`,
  ],
  "the hooks of Sequelize, TypeORM and Mongoose, and not from a client's class of the same name": [
    `
//- server/models.ts
class Base { @AfterSave @AfterDestroy static publish() {} }
export class Bed extends Base {}
export class Tree { @BeforeInsert() number() {} }
function hash() {}
const gardenerSchema = new Schema({})
gardenerSchema.pre('save', hash)
//- server/routes.ts
import { Bed } from './models'
function dig() { Bed.create({}) }
function raze() { Bed.update({}, { where: {} }) }
function forget(beds) { beds.delete(1) }
function hush(bed) { bed.save({ hooks: false }) }
function plant(treeRepository, tree) { treeRepository.save(tree) }
function fell(treeRepository, tree) { treeRepository.remove(tree) }
function join(gardener) { gardener.save() }
//- web/bed.ts
class Bed {}
function click(bed) { bed.save() }
`,
    `Base -> Base.publish (hook)
    Tree -> Tree.number (hook)
    gardenerSchema -> hash (hook)
    dig -> Base.publish (hook)
    plant -> Tree.number (hook)
    join -> hash (hook)`,
  ],
  "Eloquent's events and observers, JPA's callbacks and SQLAlchemy's listeners": [
    `
//- Garden.php
<?php
class Audit { function deleted($bed) {} }
class Bed extends Model {
  static function booted() { static::created(function ($bed) {}); }
}
function boot() { Bed::observe(Audit::class); }
function dig() { Bed::create([]); }
function drop($bed) { $bed->delete(); }
//- Tree.java
class Tree { @PrePersist void stamp() {} }
class Orchard { void plant(Tree tree) { treeRepository.save(tree); } }
//- seeds.py
class Seed(Base): ...
@event.listens_for(Seed, 'after_insert')
def count(): ...
def sow(session, seed): session.add(seed)
`,
    `Bed -> Audit.deleted (hook)
    Bed -> Bed.booted.created handler (hook)
    dig -> Bed.booted.created handler (hook)
    drop -> Audit.deleted (hook)
    Tree -> Tree.stamp (hook)
    Orchard.plant -> Tree.stamp (hook)
    sow -> count (hook)
    Seed -> count (hook)`,
  ],
  'Bull, BullMQ and NestJS': [
    `
//- queues.ts
export const mailQueue = new Queue('mail')
export const photoQueue = makeQueue()
//- workers.ts
import { photoQueue } from './queues'
function send() {}
function crop() {}
new Worker('mail', send)
photoQueue.process('resize', async () => {})
photoQueue.process('crop', crop)
class Audit { @OnEvent('bed.dug') record() {} }
//- app.ts
import { mailQueue, photoQueue } from './queues'
function invite() { mailQueue.add('welcome', {}) }
function upload() { photoQueue.add('resize', {}) }
function stream(controller) { controller.enqueue(encode()); encode().schedule() }
function encode() {}
function dig() { eventEmitter.emit('bed.dug') }
`,
    `invite -> send (job)
    upload -> process photoQueue (job)
    dig -> Audit.record (signal)`,
  ],
}
