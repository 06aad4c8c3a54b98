mod budget;
mod evidence;
mod simulation;
