//! What a CronJob's schedule allows: how long a pause, and whether its day ever comes.

use std::time::Duration;

use batchguard_cluster::{Owner, WorkState, World};
use batchguard_core::{Finding, clip};

use super::reason;
use crate::parts::Parts;

/// In a leap year.
const MONTHS: [(&str, u32); 12] = [
    ("jan", 31),
    ("feb", 29),
    ("mar", 31),
    ("apr", 30),
    ("may", 31),
    ("jun", 30),
    ("jul", 31),
    ("aug", 31),
    ("sep", 30),
    ("oct", 31),
    ("nov", 30),
    ("dec", 31),
];

/// True only for plain days and months. A weekday would fire by itself.
fn never_fires(schedule: &str) -> bool {
    let fields: Vec<_> = schedule.split_whitespace().collect();
    let [.., days, months, "*" | "?"] = fields[..] else { return false };
    let first_day = |days: &str| days.split(['-', '/']).next()?.parse::<u32>().ok();
    let length = |month: &str| {
        let numbered = month.parse::<usize>().ok().and_then(|number| MONTHS.get(number.checked_sub(1)?));
        numbered.or(MONTHS.iter().find(|(name, _)| month.eq_ignore_ascii_case(name))).map(|(_, length)| *length)
    };
    days.split(',').all(|day| {
        months.split(',').all(|month| first_day(day).zip(length(month)).is_some_and(|(day, last)| day > last))
    })
}

/// No two runs are further apart than this. A change of the clocks can add an hour.
pub fn longest_pause(schedule: &str) -> Option<Duration> {
    let fields: Vec<_> = schedule.split_whitespace().map(|it| if it == "?" { "*" } else { it }).collect();
    let hours = match fields[..] {
        [.., "@hourly"] | [.., _, "*", "*", "*", "*"] => 1,
        [.., "@daily" | "@midnight"] | [.., _, _, "*", "*", "*"] => 25,
        [.., "@weekly"] | [.., _, _, "*", "*", _] => 7 * 24 + 1,
        [.., "@monthly"] | [.., _, _, _, "*", _] => 62 * 24,
        _ => return None,
    };
    Some(Duration::from_secs(hours * 3600))
}

pub fn assess(parts: &Parts<'_>, world: &World) -> Option<Finding> {
    let cron_job = world.get::<Owner>(&parts.meta.id.uid).filter(|it| it.work.state == WorkState::Active)?;
    let schedule = cron_job.detail().schedule.as_ref().filter(|schedule| never_fires(schedule))?;
    let message = format!("It has the schedule {:?}, which names a day that never comes.", clip(schedule, 100));
    Some(
        reason::ScheduleNeverFires
            .warning(parts.meta, message)
            .advice("Correct its schedule, or set suspend if it is only started by hand."),
    )
}

#[cfg(test)]
mod tests {
    use test_case::test_case;

    #[test_case("0 0 30 2 *" => true)]
    #[test_case("CRON_TZ=UTC 0 0 31 apr,Jun ?" => true)]
    #[test_case("0 0 29 2 *" => false; "a leap day")]
    #[test_case("0 0 30 2 mon" => false; "a weekday as well")]
    #[test_case("0 0 31 2-3 *" => false; "a range of months")]
    #[test_case("0 0 1,31 2 *" => false; "one day that comes")]
    #[test_case("@daily" => false)]
    fn never_fires(schedule: &str) -> bool {
        super::never_fires(schedule)
    }

    #[test_case("*/10 * * * *" => Some(1))]
    #[test_case("CRON_TZ=UTC 30 2 * * ?" => Some(25))]
    #[test_case("0 9-17 * * mon-fri" => Some(169))]
    #[test_case("0 0 31 * *" => Some(1488))]
    #[test_case("0 0 1 1 *" => None)]
    fn longest_pause_in_hours(schedule: &str) -> Option<u64> {
        super::longest_pause(schedule).map(|pause| pause.as_secs() / 3600)
    }
}
