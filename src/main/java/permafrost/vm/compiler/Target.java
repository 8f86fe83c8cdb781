package permafrost.vm.compiler;

import static permafrost.vm.compiler.Term.apply;

import permafrost.vm.compiler.Term.Implicit;
import permafrost.vm.compiler.Term.Local;

/** The variable that an assignment sets. */
sealed interface Target {
  /** Its value. */
  Term read();

  /** Its value, unfrozen, for an edit whose result is written back at once. */
  Term readToEdit();

  void write(Steps steps, Term value);

  record OfLocal(Local local) implements Target {
    @Override
    public Term read() {
      return local;
    }

    @Override
    public Term readToEdit() {
      local.isEdited = true;
      return apply(Op.LEND, local);
    }

    @Override
    public void write(Steps steps, Term value) {
      steps.assign(local, value);
    }
  }

  /** A variable of {@code this}, by its name alone. */
  record OfThis(Term site) implements Target {
    @Override
    public Term read() {
      return apply(Op.READ, site, Implicit.SELF);
    }

    @Override
    public Term readToEdit() {
      return apply(Op.READ_TO_EDIT, site, Implicit.SELF);
    }

    @Override
    public void write(Steps steps, Term value) {
      steps.write(site, value);
    }
  }

  /** {@code object.name}. Each use checks the authority anew, since a wait may lie between two. */
  record OfObject(Term site, Term object) implements Target {
    @Override
    public Term read() {
      return apply(Op.BORROW_FROM, site, apply(Op.WRITABLE, object));
    }

    @Override
    public Term readToEdit() {
      return apply(Op.READ_TO_EDIT_FROM, site, apply(Op.WRITABLE, object));
    }

    @Override
    public void write(Steps steps, Term value) {
      steps.assign(null, apply(Op.ASSIGN, site, object, value));
    }
  }
}
