package io.github.camelmpi.world.launch;

import java.util.List;
import java.util.Map;

/**
 * Where the ranks of one job are among those of its {@link JobLayout}.
 *
 * @param partial whether the layout has other ranks too; if not, the launcher places them as it sees fit
 * @param machines how many go to each machine; empty where machines have no names
 * @param localRanks each one's number among all ranks on its machine
 * @param mostOnOneMachine how many ranks share a machine's memory
 */
record JobPlacement(
        int size, boolean partial, Map<String, Integer> machines, List<Integer> localRanks, int mostOnOneMachine) {}
