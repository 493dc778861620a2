/** Two models in each fixture have a method of one name, so only the type of what a query gives can choose. */
export default {
  "Django's managers, query sets and relations": `
//- library/__init__.py
//- library/queries.py
from django.db import models
class Shelved(models.QuerySet):
    def in_print(self): return self.filter(printed=True)
//- library/models.py
from django.db import models
from .queries import Shelved
class Item(models.Model):
    objects = Shelved.as_manager()
class Book(Item):
    def show(self): pass
//- text/__init__.py
//- text/models.py
from django.db import models
class Chapter(models.Model):
    book = models.ForeignKey(to="library.Book", related_name="chapters")
#                                ^ library/models.py#Book
    cited = models.ManyToManyField("self")
    def show(self): pass
//- views.py
from django.shortcuts import get_object_or_404
from library.models import Book
from text.models import Chapter
def view():
    Book.objects.in_print().order_by("title").first().show()
#                ^ library/queries.py#Shelved.in_print
#                           ^ external
#                                                     ^ library/models.py#Book.show
    for chapter in get_object_or_404(Book, pk=1).chapters.all():
#                                                ^ text/models.py#Chapter.book
        chapter.book.show()
#                    ^ library/models.py#Book.show
    chapter, made = Chapter.objects.get_or_create(pk=1)
    chapter.cited.get(pk=2).show()
#                           ^ text/models.py#Chapter.show
`,

  "SQLAlchemy's queries and relationships": `
//- models.py
from sqlalchemy.orm import Mapped, relationship
from flask_sqlalchemy import SQLAlchemy
db = SQLAlchemy()
class Book(db.Model):
    chapters = relationship("Chapter")
    def show(self): pass
class Chapter(db.Model):
    book: Mapped["Book"] = relationship()
    def show(self): pass
//- views.py
from sqlalchemy import select
from sqlalchemy.orm import Session
from models import Book, Chapter
def view(session: Session):
    session.query(Chapter).filter_by(id=1).one().book.show()
#                                                     ^ models.py#Book.show
    for chapter in session.get(Book, 1).chapters: chapter.show()
#                                                         ^ models.py#Chapter.show
    session.execute(select(Book).limit(1)).scalars().first().show()
#                                                            ^ models.py#Book.show
    Chapter.query.get(1).show()
#                        ^ models.py#Chapter.show
    session.get("https://example.org", 1).show()
#                                         ^ external
`,

  "ActiveRecord's associations, scopes and queries": `
//- book.rb
class Book < ApplicationRecord
  has_many :stories
#           ^ story.rb#Story
  has_one :preface, class_name: "Story"
  scope :in_print, -> { where(printed: true) }
  def show; end
end
//- story.rb
class Story < ApplicationRecord
  belongs_to :book
  def show; end
end
//- view.rb
Book.where(id: 1).in_print.first.show
#    ^ external
#                 ^ book.rb#Book.in_print
#                                ^ book.rb#Book.show
Book.find(1).stories.order(:id).each { |story| story.book.show }
#            ^ book.rb#Book.stories
#                                                         ^ book.rb#Book.show
Book.find_each { |book| book.preface.show }
#                                    ^ story.rb#Story.show
`,

  "Eloquent's relations, scopes and queries": `
//- models.php
<?php
namespace App;
use Illuminate\\Database\\Eloquent\\Model;
use Illuminate\\Database\\Eloquent\\Relations\\HasMany;
/** @property Chapter $preface */
class Book extends Model {
  function chapters(): HasMany { return $this->hasMany(Chapter::class)->orderBy('id'); }
  function scopeInPrint($query) { return $query->where('printed', true); }
  function show() {}
}
class Chapter extends Model {
  function book() { return $this->belongsTo(Book::class); }
  function show() {}
}
function view() {
  $book = Book::where('id', 1)->inPrint()->firstOrFail();
//              ^ external
//                              ^ models.php#Book.scopeInPrint
  foreach ($book->chapters as $chapter) $chapter->book->show();
//                ^ models.php#Book.chapters
//                                                      ^ models.php#Book.show
  $book->chapters()->get()->each(fn($each) => $each->show());
//                                                   ^ models.php#Chapter.show
  Book::find(1)->preface->show();
//                        ^ models.php#Chapter.show
}
`,

  "Sequelize's queries": `
//- models.ts
import { Model } from 'sequelize'
class Item extends Model {}
class Book extends Item { chapters: Chapter[]; show() {} }
class Chapter extends Item { show() {} }
async function view() {
  const book = await Book.scope('inPrint').findByPk(1)
  book.show()
//     ^ models.ts#Book.show
  for (const chapter of await Chapter.findAll()) chapter.show()
//                                                       ^ models.ts#Chapter.show
}
`,
}
