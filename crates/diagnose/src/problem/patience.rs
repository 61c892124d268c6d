//! How long a state must last before it is called a problem.

use batchguard_core::Stall;

/// Someone who asks about a job wants to hear at once what a report would wait for.
#[derive(Clone, Copy)]
pub struct Patience {
    /// For what is proved.
    pub proved: Stall,
    /// For a fault that is plain to see, but may pass.
    pub broken: Stall,
    /// For a state that every healthy job goes through.
    pub silent: Stall,
}

impl Patience {
    pub fn of_a_report(stall: Stall) -> Self {
        Self { proved: stall.short(), broken: stall, silent: stall }
    }

    pub fn of_an_answer(stall: Stall) -> Self {
        let none = Stall::none(stall.now());
        Self { proved: none, broken: none, silent: stall.short() }
    }
}
