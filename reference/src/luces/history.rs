/// How one game came out.
#[derive(Clone, Copy, Debug)]
pub struct Win {
    pub attempts: u32,
    pub hinted: bool,
}

/// The games of one run. A game has no way to end but a win.
#[derive(Debug, Default)]
pub struct History(Vec<Win>);

impl History {
    pub fn record(&mut self, win: Win) {
        self.0.push(win);
    }

    pub fn best(&self) -> Option<u32> {
        self.0.iter().map(|win| win.attempts).min()
    }

    pub fn summary(&self, split_by_hints: bool) -> String {
        let games = self.0.len();
        let total: u64 = self.0.iter().map(|win| u64::from(win.attempts)).sum();
        let mut lines = vec![format!("Partidas jugadas: {games}"), format!("Partidas ganadas: {games}")];
        if split_by_hints {
            let hinted = self.0.iter().filter(|win| win.hinted).count();
            lines.push(format!("Ganadas con pistas: {hinted}"));
            lines.push(format!("Ganadas sin pistas: {}", games - hinted));
        }
        lines.push(format!("Total de intentos acumulados: {total}"));
        if let Some(best) = self.best() {
            lines.push(format!("Mejor resultado: {best}"));
            lines.push(format!("Promedio de intentos por partida ganada: {:.2}", total as f64 / games as f64));
        }
        lines.iter().map(|line| format!("  {line}\n")).collect()
    }
}
