; The verifier takes any int for a byte, char or boolean, so saving one must not narrow it.
.method public execute()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 1
    ldc 100000
    sipush -2
    bipush 6
    invokestatic NarrowIntegers/show(BCZ)V
    return
.end method

.method static show(BCZ)V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 3
    invokestatic probe/Program/p()V
    iload_0
    i2l
    invokestatic probe/Program/log(J)V
    iload_1
    i2l
    invokestatic probe/Program/log(J)V
    iload_2
    i2l
    invokestatic probe/Program/log(J)V
    return
.end method
