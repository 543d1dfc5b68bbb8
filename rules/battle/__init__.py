"""The engine that runs a battle, and the contract that each rule system fulfils."""
