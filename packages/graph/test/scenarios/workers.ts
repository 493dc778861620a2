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
end
`,
    `Bed -> Bed.announce (hook)
    Bed.soon -> WaterJob.perform (job)
    Bed.announce -> Notices.ripe (job)`,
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
//- plugin.php
<?php
add_action('garden_open', 'unlock');
function unlock() {}
function open() { do_action('garden_open'); }
`,
    `harvest -> Weigh.handle (signal)
    soon -> Water.handle (job)
    open -> unlock (hook)`,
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
