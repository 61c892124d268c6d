//! The plot of memory against cluster size.

/// Points are a number of pods and MiB.
pub fn svg(points: &[(usize, f64)]) -> String {
    let (most_pods, most_memory) = points.last().map_or((1.0, 1.0), |(pods, memory)| ((*pods).max(1) as f64, *memory));
    let place =
        |(pods, memory): &(usize, f64)| (60.0 + 520.0 * *pods as f64 / most_pods, 270.0 - 210.0 * memory / most_memory);
    let line: String = points.iter().map(place).map(|(x, y)| format!("{x:.0},{y:.0} ")).collect();
    let mark = |point: &(usize, f64)| {
        let ((x, y), (pods, memory)) = (place(point), point);
        format!(
            "<circle cx='{x:.0}' cy='{y:.0}' r='4' fill='#1f6feb'/><text x='{x:.0}' y='{:.0}'>{memory:.0}</text><text \
             x='{x:.0}' y='290'>{pods}</text>\n",
            y - 10.0
        )
    };
    let marks: String = points.iter().map(mark).collect();
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 640 330' \
         font-family='sans-serif' font-size='13' text-anchor='middle'>\n\
         <rect width='640' height='330' fill='white'/><path d='M40 270H600' stroke='#888'/>\n\
         <text x='320' y='25' font-size='15'>Peak resident memory through a relist, in MiB (replayed lists)</text>\n\
         <text x='320' y='315'>Pods, in gangs of 8, on the same Nodes</text>\n\
         <polyline points='{line}' fill='none' stroke='#1f6feb' stroke-width='2'/>\n{marks}</svg>\n"
    )
}
